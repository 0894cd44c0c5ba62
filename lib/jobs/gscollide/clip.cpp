#include "any_mesh.h"
#include "groundwork/build/ownership.h"
#include "groundwork/jobs/gscollide.h"
#include "groundwork/jobs/meshes.h"
#include "groundwork/jobs/steps.h"

namespace groundwork::jobs {
namespace {

Path default_output(Path mesh, MeshFormat format) {
  const char* extension = format == MeshFormat::kGltf ? ".glb" : format == MeshFormat::kObj ? ".obj" : ".ply";
  return mesh.replace_extension(std::string(".clipped") + extension);
}

Result clip(const ClipMesh& request, Step& step, Log& log) {
  if (request.edit_files.empty() && request.edits.files.empty() && request.edits.empty() &&
      request.output.path.empty() && !request.output.engine) {
    throw misuse("nothing to do: give a volume, `sections`, `edit_files`, `engine` or `output`");
  }
  MeshFile input = read_any_mesh(request.mesh, {{}, request.frame.metres_per_unit}, log);
  const Edits edits = load_edits(request.edits, request.edit_files, request.edits_origin, input.origin);
  const auto path = mesh_output_path(request.output, default_output(request.mesh, input.format));
  Paths files = input.files;
  files.insert(files.end(), edits.files.begin(), edits.files.end());
  refuse_to_overwrite(path, files);
  step.depends_on(fingerprint(edits), request.frame.up, request.frame.metres_per_unit, request.output.engine);
  if (step.can_skip(files, {path})) return {};
  build::claim_mesh(path, request.output.overwrite_edited, false);

  MeshWriteSettings settings;
  settings.from_scan = input.from_scan;
  settings.origin = input.origin;
  const bool needs_frame = mesh_format_to_write(path) == MeshFormat::kGltf || request.frame.metres_per_unit;
  settings.frame = needs_frame ? frame_or_guess(input, request.frame, log) : known_frame(input, request.frame);
  const double unit_m = settings.frame.value_or(Frame{}).metres_per_unit;

  const Vec3 to_waist = settings.frame.value_or(Frame{}).up * static_cast<float>(Agent{}.height_m / 2 / unit_m);
  if (input.spawn && leaves_standing_room(edits, input.spawn->position, input.spawn->position + to_waist))
    settings.spawn = input.spawn;
  if (input.from_scan != Transform{} && !edits.empty()) {
    log.warn(request.mesh.string() +
             " was turned or scaled when it was written, so its coordinates differ from the scan's, and the edits are "
             "taken in the mesh's. If they are in the scan's, run `gscollide generate` with " +
             log.name("edit_files") + " FILE");
  }

  Mesh& mesh = input.mesh;
  const std::size_t triangles_before = mesh.triangles.size();
  const double removed_m2 = apply_edits(mesh, edits, unit_m, request.mesh, log, input.origin);

  step.begin_writing();
  const Transform from_scan = write_mesh_output(path, mesh, settings, request.output, log);
  Json json{{"output", path.string()},
            {"triangles", mesh.triangles.size()},
            {"input_triangles", triangles_before},
            {"area_m2", json_of(static_cast<float>(surface_area(mesh) * unit_m * unit_m))},
            {"removed_m2", json_of(static_cast<float>(removed_m2))}};
  std::string text = "Wrote " + path.string() + ": " + with_commas(mesh.triangles.size()) + " triangles, from " +
                     with_commas(triangles_before) + "; " + to_fixed(removed_m2, 2) + " m² removed";
  return with_placement({json, text}, from_scan, request.output, log);
}

}  // namespace

Report run(const ClipMesh& request, const Context& context) {
  return run_step("gscollide clip", request, context, clip);
}

}  // namespace groundwork::jobs
