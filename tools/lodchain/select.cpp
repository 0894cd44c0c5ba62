#include "commands.h"
#include "common/json_values.h"
#include "groundwork/lod/manifest.h"

namespace groundwork::cli {
namespace {

struct Options {
  std::filesystem::path manifest;
  std::optional<double> distance;
  SelectSettings settings;
};

ExitCode select(const Options& options, Console& console) {
  if (!options.distance) throw Error(ErrorKind::kUsage, "--distance is required; see --help");
  const LodManifest manifest = read_manifest(options.manifest);
  const std::size_t level = select_level(manifest, *options.distance, options.settings);
  const bool culled = level == manifest.levels.size();
  console.result({{"level", culled ? Json() : Json(level)}, {"culled", culled}},
                 culled ? "culled" : std::to_string(level));
  return kDone;
}

}  // namespace

void add_select(Program& program) {
  Command& command = program.add("select", "Print the level to draw at a distance, or 'culled'",
                                 {"lodchain select Rock.lod.json --distance 45"});
  auto& options = command.options<Options>();
  command.positional("MANIFEST", options.manifest, "A .lod.json");
  command.number("--distance", "D", options.distance, {0, 1e30}, "From the camera to the model's centre");
  command.number("--bias", "B", options.settings.bias, {0.001, 1000}, "Above 1, finer levels are kept further out");
  command.number("--hysteresis", "SHARE", options.settings.hysteresis, {0, 0.9},
                 "How far a threshold must be passed, to leave --current");
  command.number("--current", "LEVEL", options.settings.current, {0, 16}, "The level drawn so far");
  command.on_run([&options](Console& console) { return select(options, console); });
}

}  // namespace groundwork::cli
