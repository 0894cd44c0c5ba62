#include "commands.h"
#include "common/build_step.h"
#include "common/json_values.h"
#include "common/mesh_output.h"
#include "groundwork/core/files.h"
#include "groundwork/mesh/repair.h"
#include "input.h"

namespace groundwork::cli {
namespace {

struct Options {
  std::filesystem::path file;
  MeshOutputFlags output;
  BuildFlags build;
};

Report unpack(const Options& options, BuildStep& step, Console& console) {
  const CollisionSource source = locate(options.file, console);
  // Not into data/mesh, where it would become part of the scene.
  std::filesystem::path fallback = source.files[0];
  if (source.kind == CollisionSource::Kind::kSceneMeshes) {
    fallback = fallback.parent_path().parent_path().replace_filename("collision");
  }
  const auto path = mesh_output_path(options.output, fallback.replace_extension(".unpacked.ply"));
  if (step.can_skip(source.files, {path})) return step.skipped();
  MeshFile file = read_collision(source);
  step.also_reads(file.files);
  refuse_to_overwrite(path, file.files);
  claim_mesh_output(path, options.output, false);
  if (file.mesh.triangles.empty()) throw Error(ErrorKind::kBadInput, "has no triangles", source.files[0]);
  if (source.kind != CollisionSource::Kind::kLci) weld_vertices(file.mesh);

  MeshWriteSettings settings;
  settings.frame = file.frame;
  settings.from_scan = file.from_scan;
  step.begin_writing();
  const Transform matrix = write_mesh_output(path, file.mesh, settings, options.output, console);
  Json json{
      {"output", path.string()}, {"triangles", file.mesh.triangles.size()}, {"vertices", file.mesh.vertices.size()}};
  std::string text = "Wrote " + path.string() + ": " + with_commas(file.mesh.triangles.size()) + " triangles, " +
                     with_commas(file.mesh.vertices.size()) + " vertices";
  report_placement(matrix, options.output, json, text);
  return {json, text};
}

}  // namespace

void add_unpack(Program& program) {
  Command& command = program.add("unpack", "Join the chunks into one welded mesh",
                                 {"lci-pack unpack collision.lci -o mesh.ply", "lci-pack unpack Site/ --engine godot"});
  auto& options = command.options<Options>();
  command.positional("FILE", options.file, kInputHelp);
  add_mesh_output_flags(command, options.output, "<Name>.unpacked.ply");
  add_build_flags(command, options.build);
  command.on_run([&options](Console& console) {
    return run_step(options.build, console, [&](BuildStep& step) { return unpack(options, step, console); });
  });
}

}  // namespace groundwork::cli
