#include "commands.h"
#include "common/build_step.h"
#include "common/edit_flags.h"
#include "common/frame_flags.h"
#include "common/json_values.h"
#include "common/mesh_output.h"
#include "groundwork/core/files.h"

namespace groundwork::cli {
namespace {

struct Options {
  std::filesystem::path mesh;
  MeshOutputFlags output;
  FrameFlags frame;
  EditFlags edits;
  BuildFlags build;
};

std::filesystem::path default_output(std::filesystem::path mesh, MeshFormat format) {
  const char* extension = format == MeshFormat::kPly ? ".ply" : format == MeshFormat::kObj ? ".obj" : ".glb";
  return mesh.replace_extension(std::string(".clipped") + extension);
}

Report clip(const Options& options, BuildStep& step, Console& console) {
  const Edits edits = load_edits(options.edits);
  if (edits.files.empty() && edits.empty() && options.output.path.empty() && !options.output.engine) {
    throw Error(ErrorKind::kUsage, "nothing to do: give a volume, --section, --edits, --engine or -o; see --help");
  }
  MeshFile input = read_mesh(options.mesh);
  const auto path = mesh_output_path(options.output, default_output(options.mesh, input.format));
  refuse_to_overwrite(path, input.files);
  refuse_to_overwrite(path, edits.files);
  if (step.can_skip(input.files, {path})) return step.skipped();
  step.also_reads(edits.files);
  claim_mesh_output(path, options.output, false);

  MeshWriteSettings settings;
  settings.from_scan = input.from_scan;
  const bool needs_frame = mesh_format_to_write(path) == MeshFormat::kGltf || options.frame.metres_per_unit;
  settings.frame = needs_frame ? frame_or_guess(input, options.frame, console) : known_frame(input, options.frame);
  const double unit_m = settings.frame.value_or(Frame{}).metres_per_unit;

  const std::size_t triangles_before = input.mesh.triangles.size();
  const Box box = bounds(input.mesh);
  const double area_before_m2 = surface_area(input.mesh) * unit_m * unit_m;
  Mesh mesh = clipped(std::move(input.mesh), edits.clips, unit_m);
  const double removed_m2 = std::max(area_before_m2 - surface_area(mesh) * unit_m * unit_m, 0.0);
  const std::string extent = "the mesh spans " + text_of(box.min) + " to " + text_of(box.max);
  if (!edits.clips.empty() && removed_m2 < 1e-6) console.warn("the clips removed nothing; " + extent);
  append(mesh, surface_of(edits.additions));
  if (mesh.triangles.empty()) {
    throw Error(ErrorKind::kCheckFailed, "the clips leave no triangles, so nothing was written; " + extent,
                options.mesh);
  }

  step.begin_writing();
  const Transform from_scan = write_mesh_output(path, mesh, settings, options.output, console);
  Json json{{"output", path.string()},
            {"triangles", mesh.triangles.size()},
            {"input_triangles", triangles_before},
            {"area_m2", json_of(static_cast<float>(surface_area(mesh) * unit_m * unit_m))},
            {"removed_m2", json_of(static_cast<float>(removed_m2))}};
  std::string text = "Wrote " + path.string() + ": " + with_commas(mesh.triangles.size()) + " triangles, from " +
                     with_commas(triangles_before) + "; " + to_fixed(removed_m2, 2) + " m² removed";
  report_placement(from_scan, options.output, json, text);
  return {json, text};
}

}  // namespace

void add_clip(Program& program) {
  Command& command = program.add("clip", "Cut a collision mesh, add to it, or convert it for an engine",
                                 {"gscollide clip Flat.collision.ply --remove-sphere 1,0,2,0.5 -o cut.ply",
                                  "gscollide clip Flat.collision.ply --edits edits.json --engine godot"});
  auto& options = command.options<Options>();
  command.positional("MESH", options.mesh, "A mesh: PLY, OBJ or glTF");
  add_mesh_output_flags(command, options.output, "<Name>.clipped.<format>");
  add_edit_flags(command, options.edits);
  add_frame_flags(command, options.frame);
  add_build_flags(command, options.build);
  command.on_run([&options](Console& console) {
    return run_step(options.build, console, [&](BuildStep& step) { return clip(options, step, console); });
  });
}

}  // namespace groundwork::cli
