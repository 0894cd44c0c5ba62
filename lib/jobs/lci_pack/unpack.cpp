#include "groundwork/build/ownership.h"
#include "groundwork/jobs/chunk_files.h"
#include "groundwork/jobs/lci_pack.h"
#include "groundwork/jobs/meshes.h"
#include "groundwork/jobs/steps.h"
#include "groundwork/mesh/repair.h"
#include "input.h"

namespace groundwork::jobs {
namespace {

Result unpack_each(const UnpackChunks& request, const CollisionSource& source, Step& step, Log& log) {
  const Path& index = request.output.path;
  if (request.output.engine == Engine::kSupersplat)
    throw misuse("the SuperSplat viewer takes one mesh, so with that `engine` the output must end in .glb", index);
  refuse_to_overwrite(index, source.files);
  step.depends_on(request.output.engine);
  step.owns_outputs(request.output.overwrite_edited);
  if (step.can_skip(source.files, {index})) return {};
  const OpenCollision collision = open_collision(source);
  step.begin_writing();
  const Json chunks = write_chunk_files(index, collision.file, request.output, log).at("chunks");
  if (chunks.empty()) throw Error(ErrorKind::kBadInput, "has no triangles", source.files[0]);
  std::size_t triangles = 0;
  for (const Json& chunk : chunks) triangles += chunk.at("triangles").get<std::size_t>();
  return {{{"output", index.string()},
           {"chunks", chunks.size()},
           {"triangles", triangles},
           {"matrix", json_of(to_y_up_metres({}) * collision.from_source)}},
          "Wrote " + index.string() + ", and beside it a .glb for each of " + with_commas(chunks.size()) +
              " chunks: " + with_commas(triangles) + " triangles"};
}

Result unpack(const UnpackChunks& request, Step& step, Log& log) {
  const CollisionSource source = locate(request.input, log);
  step.looks_for(source.looked_for);
  if (extension_of(request.output.path) == ".json") return unpack_each(request, source, step, log);
  // Not into data/mesh, where it would become part of the scene.
  Path fallback = source.files[0];
  if (source.kind == CollisionSource::Kind::kSceneMeshes) {
    fallback = fallback.parent_path().parent_path().replace_filename("collision");
  }
  const auto path = mesh_output_path(request.output, fallback.replace_extension(".unpacked.ply"));
  step.depends_on(request.output.engine);
  if (step.can_skip(source.files, {path})) return {};
  MeshFile file = read_local_collision(source);
  step.also_reads(file.files);
  refuse_to_overwrite(path, file.files);
  build::claim_mesh(path, request.output.overwrite_edited, false);
  if (file.mesh.triangles.empty()) throw Error(ErrorKind::kBadInput, "has no triangles", source.files[0]);
  if (source.kind != CollisionSource::Kind::kLci) weld_vertices(file.mesh);

  MeshWriteSettings settings;
  settings.frame = file.frame;
  settings.from_scan = file.from_scan;
  settings.origin = file.origin;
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
