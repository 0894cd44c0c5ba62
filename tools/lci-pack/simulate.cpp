#include "groundwork/chunks/simulate.h"

#include "commands.h"
#include "common/edit_flags.h"
#include "common/json_values.h"
#include "input.h"

namespace groundwork::cli {
namespace {

struct Options {
  std::filesystem::path file, path;
  StreamSettings stream;
  ReplaySettings replay{.time_scale = 10};
  EditFlags edits;
  float seconds = 30;
  int teleports = 3;
  std::uint32_t seed = 1;
  bool never_block = false;
};

void print(const Replay& replay, Console& console) {
  const StreamFigures& figures = replay.figures;
  const Json json{{"frames", replay.frames},
                  {"frames_without_ground", replay.frames_without_ground},
                  {"frames_over_nothing", replay.frames_over_nothing},
                  {"teleports", figures.teleports},
                  {"loads", figures.loads},
                  {"unloads", figures.unloads},
                  {"stalls", figures.stalls},
                  {"peak_bytes", figures.peak_bytes},
                  {"longest_update_ms", figures.longest_update_ms},
                  {"longest_moving_update_ms", replay.longest_moving_update_ms},
                  {"p99_update_ms", replay.p99_update_ms},
                  {"median_update_ms", replay.median_update_ms}};
  console.result(
      json, with_commas(replay.frames) + " frames, with " + with_commas(figures.teleports) + " teleports" +
                "\n  ground    " + with_commas(replay.frames_without_ground) + " frames without ground; in " +
                with_commas(replay.frames_over_nothing) + " the collision itself has nothing below the camera" +
                "\n  chunks    " + with_commas(figures.loads) + " loads, " + with_commas(figures.unloads) +
                " unloads; " + with_commas(figures.stalls) + " updates waited for a late one\n  peak      " +
                with_commas(figures.peak_bytes) + " bytes\n  longest   update " +
                to_fixed(figures.longest_update_ms, 3) + " ms, with the first load and teleports\n  moving    median " +
                to_fixed(replay.median_update_ms, 4) + " ms, 99th percentile " + to_fixed(replay.p99_update_ms, 4) +
                " ms, longest " + to_fixed(replay.longest_moving_update_ms, 4) + " ms");
}

[[noreturn]] void fail_for(const std::string& reason) {
  throw Error(reason.ends_with(kOutOfResources) ? ErrorKind::kResource : ErrorKind::kBadInput, reason);
}

ExitCode simulate(const Options& options, Console& console) {
  StreamSettings settings = options.stream;
  settings.may_block = !options.never_block;
  settings.edits = load_edits(options.edits);
  // So that a fast camera is not taken for one that teleports in every frame.
  settings.teleport_m = std::max(settings.teleport_m, 2 * options.replay.speed_m_per_s / options.replay.frames_per_s);
  locate(options.file, console);
  CollisionStreamer streamer(options.file, settings);
  if (streamer.file() == nullptr) fail_for(streamer.reason());
  const float length_m = options.seconds * options.replay.speed_m_per_s;
  const std::vector<Waypoint> path =
      options.path.empty() ? random_camera_path(*streamer.file(), length_m, options.teleports, options.seed)
                           : read_camera_path(options.path);
  ReplaySettings playing = options.replay;
  playing.calls_teleport = settings.may_block;
  const Replay replayed = replay(streamer, path, playing);
  if (!replayed.failure.empty()) fail_for(replayed.failure);
  // Damage off the path counts too. It is looked for last, since reading warms the disk cache.
  for (const GridCell cell : streamer.file()->cells()) streamer.file()->read(cell);
  print(replayed, console);
  return kDone;
}

}  // namespace

void add_simulate(Program& program) {
  Command& command = program.add("simulate", "Replay a camera path through the streamer",
                                 {"lci-pack simulate collision.lci --radius 60",
                                  "lci-pack simulate collision.lci --radius 60 --path flight.json --time-scale 1"});
  auto& options = command.options<Options>();
  command.positional("FILE", options.file, kInputHelp);
  command.option("--radius", "M", "Keep the chunks within this distance; inf keeps all (default 100)",
                 [&options](const std::string& text) {
                   const bool is_infinite = to_lower(text) == "inf" || to_lower(text) == "infinity";
                   options.stream.radius_m = is_infinite ? kInfinity : static_cast<float>(number_in(text, {0, 1e30}));
                 });
  command.path("--path", options.path, "The camera's path, as JSON (default: a random one)");
  command.number("--speed", "M/S", options.replay.speed_m_per_s, {0.01, 1e4}, "The camera's speed");
  command.number("--seconds", "S", options.seconds, {0, 1e5}, "How long the random path lasts");
  command.number("--teleports", "N", options.teleports, {0, 1000}, "Teleports in the random path");
  command.number("--seed", "N", options.seed, {0, 4294967295.0}, "Picks the random path");
  command.number("--time-scale", "K", options.replay.time_scale, {0.01, 1e6},
                 "Play the 60 frames a second K times as fast, which leaves loads less time");
  command.number("--prefetch", "S", options.stream.prefetch_s, {0, 600}, "Seconds to look ahead along the velocity");
  command.number("--hysteresis", "M", options.stream.hysteresis_m, {0, 1e6}, "Unload this far beyond the radius");
  command.flag("--never-block", options.never_block, "Don't wait for chunks after a teleport, or when they are late");
  add_edit_flags(command, options.edits);
  command.on_run([&options](Console& console) { return simulate(options, console); });
}

}  // namespace groundwork::cli
