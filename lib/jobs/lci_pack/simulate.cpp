#include "groundwork/jobs/lci_pack.h"
#include "groundwork/jobs/meshes.h"
#include "input.h"

namespace groundwork::jobs {
namespace {

Result result_of(const Replay& replay) {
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
  return {json, with_commas(replay.frames) + " frames, with " + with_commas(figures.teleports) + " teleports" +
                    "\n  ground    " + with_commas(replay.frames_without_ground) + " frames without ground; in " +
                    with_commas(replay.frames_over_nothing) + " the collision itself has nothing below the camera" +
                    "\n  chunks    " + with_commas(figures.loads) + " loads, " + with_commas(figures.unloads) +
                    " unloads; " + with_commas(figures.stalls) + " updates waited for a late one\n  peak      " +
                    with_commas(figures.peak_bytes) + " bytes\n  longest   update " +
                    to_fixed(figures.longest_update_ms, 3) +
                    " ms, with the first load and teleports\n  moving    median " +
                    to_fixed(replay.median_update_ms, 4) + " ms, 99th percentile " + to_fixed(replay.p99_update_ms, 4) +
                    " ms, longest " + to_fixed(replay.longest_moving_update_ms, 4) + " ms"};
}

[[noreturn]] void fail_for(const std::string& reason) {
  throw Error(reason.ends_with(kOutOfResources) ? ErrorKind::kResource : ErrorKind::kBadInput, reason);
}

Result simulate(const SimulateStreaming& request, Log& log) {
  StreamSettings settings = request.stream;
  settings.edits = load_edits(settings.edits, request.edit_files);
  // So that a fast camera is not taken for one that teleports in every frame.
  settings.teleport_m = std::max(settings.teleport_m, 2 * request.replay.speed_m_per_s / request.replay.frames_per_s);
  locate(request.input, log);
  CollisionStreamer streamer(request.input, settings);
  if (streamer.file() == nullptr) fail_for(streamer.reason());
  const float length_m = request.seconds * request.replay.speed_m_per_s;
  const std::vector<Waypoint> path =
      request.camera_path.empty() ? random_camera_path(*streamer.file(), length_m, request.teleports, request.seed)
                                  : read_camera_path(request.camera_path);
  ReplaySettings playing = request.replay;
  playing.calls_teleport &= settings.may_block;
  const Replay replayed = replay(streamer, path, playing);
  if (!replayed.failure.empty()) fail_for(replayed.failure);
  // Damage off the path counts too. It is looked for last, since reading warms the disk cache.
  for (const GridCell cell : streamer.file()->cells()) streamer.file()->read(cell);
  return result_of(replayed);
}

}  // namespace

Report run(const SimulateStreaming& request, const Context& context) { return run_job(request, context, simulate); }

}  // namespace groundwork::jobs
