#include "groundwork/build/ownership.h"
#include "groundwork/jobs/lci_pack.h"
#include "groundwork/jobs/meshes.h"
#include "groundwork/jobs/steps.h"
#include "groundwork/mesh/repair.h"
#include "input.h"

namespace groundwork::jobs {
namespace {

Result unpack(const UnpackChunks& request, Step& step, Log& log) {
  const CollisionSource source = locate(request.input, log);
  // Not into data/mesh, where it would become part of the scene.
  Path fallback = source.files[0];
  if (source.kind == CollisionSource::Kind::kSceneMeshes) {
    fallback = fallback.parent_path().parent_path().replace_filename("collision");
  }
  const auto path = mesh_output_path(request.output, fallback.replace_extension(".unpacked.ply"));
  step.depends_on(request.output.engine);
  if (step.can_skip(source.files, {path})) return {};
  MeshFile file = read_collision(source);
  step.also_reads(file.files);
  refuse_to_overwrite(path, file.files);
  build::claim_mesh(path, request.output.overwrite_edited, false);
  if (file.mesh.triangles.empty()) throw Error(ErrorKind::kBadInput, "has no triangles", source.files[0]);
  if (source.kind != CollisionSource::Kind::kLci) weld_vertices(file.mesh);

  MeshWriteSettings settings;
  settings.frame = file.frame;
  settings.from_scan = file.from_scan;
  step.begin_writing();
  const Transform matrix = write_mesh_output(path, file.mesh, settings, request.output, log);
  Json json{
      {"output", path.string()}, {"triangles", file.mesh.triangles.size()}, {"vertices", file.mesh.vertices.size()}};
  std::string text = "Wrote " + path.string() + ": " + with_commas(file.mesh.triangles.size()) + " triangles, " +
                     with_commas(file.mesh.vertices.size()) + " vertices";
  return with_placement({json, text}, matrix, request.output, log);
}

}  // namespace

Report run(const UnpackChunks& request, const Context& context) {
  return run_step("lci-pack unpack", request, context, unpack);
}

}  // namespace groundwork::jobs
