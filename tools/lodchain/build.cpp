#include "build.h"

#include "commands.h"
#include "common/folder_build.h"
#include "common/json_values.h"
#include "groundwork/core/files.h"
#include "groundwork/splat/read.h"

namespace groundwork::cli {
namespace fs = std::filesystem;
namespace {

struct Options : BuildOptions {
  int target_flags = 0;
  BuildFlags build;
  std::string folder_format;
};

std::vector<double> list_of(const std::string& text) {
  const auto numbers = parse_numbers(text);
  if (!numbers) throw Error(ErrorKind::kUsage, "expected numbers with commas between them, not " + quote(text));
  return *numbers;
}

std::string describe(const LodManifest& manifest, const fs::path& path) {
  const auto brief = [](double value) {
    return to_fixed(value, std::clamp(2 - static_cast<int>(std::floor(std::log10(value + 1e-9))), 0, 6));
  };
  std::string text = "Wrote " + path.string();
  for (std::size_t i = 0; i < manifest.levels.size(); ++i) {
    const LodLevel& level = manifest.levels[i];
    text += "\n  LOD" + std::to_string(i) + "  " + level.file + ": " + with_commas(level.count) +
            (manifest.kind == LodKind::kMesh ? " triangles" : " splats");
    if (level.error.max > 0) text += ", error " + brief(level.error.max);
    if (level.psnr_db) text += ", " + to_fixed(*level.psnr_db, 1) + " dB";
    if (i > 0) text += ", from a distance of " + brief(level.distance);
  }
  return text + "\n  culled from " + brief(manifest.cull_distance);
}

void check_flags(const Options& options) {
  if (options.output.empty()) throw Error(ErrorKind::kUsage, "-o is required; see --help");
  if (options.target_flags > 1) throw Error(ErrorKind::kUsage, "give only one of --ratios, --triangles and --errors");
  if (options.split && options.unity) throw Error(ErrorKind::kUsage, "give only one of --split and --unity");
  if (options.unity && options.targets.values.size() > 8)
    throw Error(ErrorKind::kUsage, "Unity takes at most 8 levels");
  // Faulty distances are told now, and not after the work.
  LodManifest trial;
  trial.levels.resize(options.targets.values.size());
  set_distances(trial, options.distances);
}

Report build(const BuildOptions& options, BuildStep& step, Console& console) {
  const bool splats = holds_splats(options.input);
  const fs::path path = manifest_path(options.output);
  const bool writes_output = splats ? is_streamed_sog(options.output) : !options.split;
  if (step.can_skip({options.input}, {writes_output ? options.output : path, path, options.output}))
    return step.skipped();
  step.begin_writing();
  const LodManifest manifest = splats ? build_splats(options, step, console) : build_meshes(options, step, console);
  if (manifest.levels.back().distance >= manifest.cull_distance)
    console.warn("the last level starts beyond the cull point, so it is never drawn");
  const std::string text = to_json(manifest);
  write_file(path, text);
  Json json = Json::parse(text);
  json["manifest"] = path.string();
  return {json, describe(manifest, path)};
}

// Splats keep their format, if it is one that can be written.
std::string suffix_for(const fs::path& input, const std::string& format) {
  if (!holds_splats(input)) return ".glb";
  if (!format.empty()) return format == "streamed" ? "/lod-meta.json" : std::string(".").append(format);
  const std::string extension = to_lower(input.extension().string());
  return extension == ".ply" || extension == ".spz" ? extension : ".sog";
}

ExitCode run(const Options& options, Console& console) {
  check_flags(options);
  if (!is_folder_of_inputs(options.input)) {
    if (!options.folder_format.empty())
      throw Error(ErrorKind::kUsage, "--format is for a folder of inputs; -o names one file");
    return run_step(options.build, console, [&](BuildStep& step) { return build(options, step, console); });
  }
  const auto work = [&](const fs::path& input, const fs::path& output, BuildStep& step) {
    BuildOptions one = options;
    one.input = input;
    one.output = output;
    return build(one, step, console);
  };
  const auto suffix = [&](const fs::path& input) { return suffix_for(input, options.folder_format); };
  return run_folder({options.input, options.output, {}, suffix, work}, options.build, console);
}

}  // namespace

fs::path level_path(const fs::path& output, std::size_t level) {
  return output.parent_path() / (output.stem().string() + "_LOD" + std::to_string(level) + output.extension().string());
}

fs::path manifest_path(const fs::path& output) { return fs::path(output).replace_extension(".lod.json"); }

void add_build(Program& program) {
  Command& command = program.add("build", "Make a chain of levels, and its manifest",
                                 {"lodchain build Rock.glb -o out/Rock.glb",
                                  "lodchain build Rock.fbx --triangles 5000,1500,300 --split -o out/Rock.glb",
                                  "lodchain build Scan.spz --ratios 1,0.5,0.25,0.1 -o out/lod-meta.json"});
  auto& options = command.options<Options>();
  command.positional("MODEL", options.input,
                     "glTF, GLB, OBJ, PLY, STL or FBX; splats: PLY, SPZ, SOG, LCC and others; or a folder of them");
  command.path("-o,--output", options.output, "The file to write; the manifest goes beside it");
  const auto add_targets = [&](const char* name, LodTargets::Kind kind, const char* help) {
    command.option(name, "LIST", help, [&options, kind](const std::string& text) {
      validate(options.targets = {kind, list_of(text)});
      ++options.target_flags;
    });
  };
  add_targets("--ratios", LodTargets::kRatios, "Each level's most, as a share of the input (default 1,0.3,0.06)");
  add_targets("--triangles", LodTargets::kCounts, "Each level's most triangles or splats, for the whole model");
  add_targets("--errors", LodTargets::kErrors, "Each level's largest error, in the model's unit");
  command.flag("--split", options.split, "Write <OUT stem>_LOD<n> files, in place of one with MSFT_lod");
  command.flag("--unity", options.unity, "Write sibling _LOD<n> nodes, in place of MSFT_lod");
  command.flag("--lock-border", options.lock_border, "Keep open edges exactly, for modular pieces and chunks");
  command.number("--pixel-error", "PIXELS", options.view.pixel_error, {0.01, 1000}, "How large an error may look");
  command.number("--fov", "DEGREES", options.view.fov_degrees, {1, 179}, "The vertical field of view");
  command.number("--screen-height", "PIXELS", options.view.screen_height_pixels, {16, 65536}, "The screen's height");
  command.option("--distances", "LIST", "Where the levels after the first start, in place of the derived distances",
                 [&options](const std::string& text) { options.distances = list_of(text); });
  add_format_flag(command, options.folder_format, {"ply", "spz", "sog", "streamed"});
  add_build_flags(command, options.build);
  command.on_run([&options](Console& console) { return run(options, console); });
}

}  // namespace groundwork::cli
