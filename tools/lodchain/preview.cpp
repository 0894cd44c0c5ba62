#include "build.h"
#include "commands.h"
#include "common/json_values.h"
#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "groundwork/lod/mesh_chain.h"
#include "groundwork/lod/splat_chain.h"
#include "groundwork/splat/read.h"

namespace groundwork::cli {
namespace {
namespace fs = std::filesystem;

struct Options {
  fs::path input, output;
  int view_pixels = 400;
};

// The manifest itself, or the one that was written for this output.
fs::path manifest_for(const fs::path& input) {
  if (to_lower(input.extension().string()) == ".json" && !is_streamed_sog(input)) return input;
  fs::path beside = fs::path(input).replace_extension(".lod.json");
  if (fs::exists(beside)) return beside;
  throw Error(ErrorKind::kBadInput, "has no manifest beside it; give the .lod.json that `lodchain build` wrote", input);
}

Image draw_meshes(const LodManifest& manifest, const fs::path& folder, const fs::path& output, int view_pixels) {
  std::vector<Model> levels;
  for (const LodLevel& level : manifest.levels) {
    levels.emplace_back(folder / level.file, manifest.layout == "split" ? std::nullopt : std::optional(levels.size()));
    refuse_to_overwrite(output, levels.back().files());
  }
  return preview_mesh_chain(levels, manifest, view_pixels);
}

Image draw_splats(const LodManifest& manifest, const fs::path& folder, int view_pixels) {
  std::vector<Splats> levels;
  for (const LodLevel& level : manifest.levels) {
    const int in_file = manifest.layout == "streamed" ? static_cast<int>(levels.size()) : 0;
    levels.push_back(read_splats({folder / level.file}, {SplatDetail::kBaseColour, in_file}).splats);
  }
  return preview_splat_chain(levels, manifest, view_pixels);
}

ExitCode preview(const Options& options, Console& console) {
  const fs::path path = manifest_for(options.input);
  const fs::path output = options.output.empty() ? fs::path(path).replace_extension(".png") : options.output;
  if (to_lower(output.extension().string()) != ".png")
    throw Error(ErrorKind::kUsage, "a preview is written as .png", output);
  const LodManifest manifest = read_manifest(path);
  write_png(output, manifest.kind == LodKind::kSplats
                        ? draw_splats(manifest, path.parent_path(), options.view_pixels)
                        : draw_meshes(manifest, path.parent_path(), output, options.view_pixels));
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
