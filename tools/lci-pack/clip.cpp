#include "commands.h"
#include "common/edit_flags.h"
#include "common/json_values.h"
#include "groundwork/core/files.h"
#include "input.h"
#include "packer.h"

namespace groundwork::cli {
namespace {

struct Options {
  std::filesystem::path file;
  PackFlags pack;
  EditFlags edits;
};

Report clip(const Options& options, BuildStep& step, Console& console) {
  const Edits edits = load_edits(options.edits);
  if (edits.empty() && edits.files.empty()) {
    throw Error(ErrorKind::kUsage, "nothing to do: give a volume, --section or --edits; see --help");
  }
  std::error_code ignored;
  auto fallback = std::filesystem::is_directory(options.file, ignored) ? options.file / "collision" : options.file;
  Packer packer(options.pack, fallback.replace_extension(".clipped.lci"), step, console);
  refuse_to_overwrite(packer.output(), edits.files);
  if (packer.can_skip({options.file})) return step.skipped();
  step.also_reads(edits.files);
  PackInput input = packer.read(0);

  const Box box = bounds(input.mesh);
  const std::string spans = "it spans " + text_of(box.min) + " to " + text_of(box.max);
  const double area_before = surface_area(input.mesh), unit_m = input.metres_per_unit;
  Mesh mesh = clipped(std::move(input.mesh), edits.clips, unit_m);
  const double removed_m2 = std::max(area_before - surface_area(mesh), 0.0) * unit_m * unit_m;
  if (removed_m2 < 1e-6 && !edits.clips.empty()) console.warn("the clips removed nothing; " + spans);
  append(mesh, surface_of(edits.additions));
  if (mesh.triangles.empty()) {
    throw Error(ErrorKind::kCheckFailed, "the clips leave no triangles, so nothing was written; " + spans,
                options.file);
  }
  return packer.write(transformed(std::move(mesh), input.to_chunks), input.to_chunks, {{"removed_m2", removed_m2}},
                      "\n  removed   " + to_fixed(removed_m2, 3) + " m²");
}

}  // namespace

void add_clip(Program& program) {
  Command& command = program.add("clip", "Cut an .lci with volumes and planes, or add to it",
                                 {"lci-pack clip collision.lci --remove-sphere 1,0,2,0.5 -o cut.lci",
                                  "lci-pack clip collision.lci --edits edits.json"});
  auto& options = command.options<Options>();
  command.positional("FILE", options.file, kInputHelp);
  add_edit_flags(command, options.edits);
  add_pack_flags(command, options.pack, "<Name>.clipped.lci");
  command.on_run([&options](Console& console) {
    return run_step(options.pack.build, console, [&](BuildStep& step) { return clip(options, step, console); });
  });
}

}  // namespace groundwork::cli
