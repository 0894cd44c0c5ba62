#include "commands.h"
#include "common/json_values.h"
#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "groundwork/lod/mesh_chain.h"

namespace groundwork::cli {
namespace {
namespace fs = std::filesystem;

struct Options {
  fs::path input, output;
  int view_pixels = 400;
};

// The manifest itself, or the one that was written for this output.
fs::path manifest_for(const fs::path& input) {
  if (to_lower(input.extension().string()) == ".json") return input;
  fs::path beside = fs::path(input).replace_extension(".lod.json");
  if (fs::exists(beside)) return beside;
  throw Error(ErrorKind::kBadInput, "has no manifest beside it; give the .lod.json that `lodchain build` wrote", input);
}

ExitCode preview(const Options& options, Console& console) {
  const fs::path path = manifest_for(options.input);
  const fs::path output = options.output.empty() ? fs::path(path).replace_extension(".png") : options.output;
  if (to_lower(output.extension().string()) != ".png")
    throw Error(ErrorKind::kUsage, "a preview is written as .png", output);
  const LodManifest manifest = read_manifest(path);
  std::vector<Model> levels;
  for (const LodLevel& level : manifest.levels) {
    levels.emplace_back(path.parent_path() / level.file,
                        manifest.layout == "split" ? std::nullopt : std::optional(levels.size()));
    refuse_to_overwrite(output, levels.back().files());
  }
  write_png(output, preview_mesh_chain(levels, manifest, options.view_pixels));
  console.result({{"output", output.string()}, {"levels", manifest.levels.size()}}, "Wrote " + output.string());
  return kDone;
}

}  // namespace

void add_preview(Program& program) {
  Command& command = program.add("preview", "Draw the levels side by side, close up and at their switch distances",
                                 {"lodchain preview Rock.lod.json -o Rock.png"});
  auto& options = command.options<Options>();
  command.positional("MANIFEST", options.input, "A .lod.json, or the file that it was written with");
  command.path("-o,--output", options.output, "The picture (default <Name>.lod.png)");
  command.number("--size", "PIXELS", options.view_pixels, {160, 1600}, "The side of each view");
  command.on_run([&options](Console& console) { return preview(options, console); });
}

}  // namespace groundwork::cli
