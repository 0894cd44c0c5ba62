#include "groundwork/chunks/simulate.h"

#include <chrono>
#include <thread>

#include "groundwork/containers/json.h"
#include "groundwork/core/random.h"
#include "groundwork/core/require.h"

namespace groundwork {
namespace {

constexpr double kMostFrames = 1e7;

}  // namespace

std::vector<Waypoint> read_camera_path(const std::filesystem::path& path) {
  const JsonValue json = JsonValue::read(path);
  json.allow_only({"$schema", "version", "points"});
  if (json["version"].whole() != 1) json["version"].fail("only version 1 is read");
  std::vector<Waypoint> points;
  for (const JsonValue& point : json["points"].items()) {
    point.allow_only({"position", "teleport"});
    points.push_back({point["position"].vec3(), point.has("teleport") && point["teleport"].boolean()});
  }
  if (points.empty()) json["points"].fail("is empty");
  return points;
}

std::vector<Waypoint> random_camera_path(const LciFile& file, float length_m, int teleports, std::uint64_t seed) {
  constexpr int kMostLegsAStretch = 10000;
  const std::vector<GridCell> cells = file.cells();
  if (cells.empty()) throw Error(ErrorKind::kBadInput, "has no chunks", file.path());
  Random random(seed);
  const auto somewhere = [&] {
    const Box cell = file.grid().box_of(cells[random.below(cells.size())]);
    const Vec3 high = min(cell.max, file.grid().bounds.max);
    return Vec3{random.uniform(cell.min.x, high.x), random.uniform(cell.min.y, high.y), high.z + 1};
  };
  std::vector<Waypoint> path;
  for (int stretch = 0; stretch <= teleports; ++stretch) {
    path.push_back({somewhere(), true});
    float left_m = length_m / static_cast<float>(teleports + 1);
    for (int leg = 0; left_m > 0 && leg < kMostLegsAStretch; ++leg) {
      const Vec3 from = path.back().position, way = somewhere() - from;
      path.push_back({from + normalized(way) * std::min(length(way), left_m)});
      left_m -= length(way);
    }
  }
  return path;
}

Replay replay(CollisionStreamer& streamer, const std::vector<Waypoint>& path, const ReplaySettings& settings) {
  const double step_m = double{settings.speed_m_per_s} / settings.frames_per_s;
  require(settings.speed_m_per_s > 0 && settings.time_scale > 0 && step_m > 0 && std::isfinite(step_m),
          "the speed, frame rate and time scale must be above 0");
  const auto leg_to = [&path](std::size_t i) {
    return i == 0 || i == path.size() || path[i].teleport ? Vec3{} : path[i].position - path[i - 1].position;
  };
  double total_m = 0;
  for (std::size_t i = 0; i < path.size(); ++i) total_m += length(leg_to(i));
  require(total_m / step_m <= kMostFrames, "the path takes over ten million frames");

  Replay played;
  const StreamFigures& figures = streamer.figures();
  std::vector<double> moving_ms;
  const std::chrono::duration<double> frame_time(1 / (double{settings.frames_per_s} * settings.time_scale));
  const auto frame = [&](Vec3 position, Vec3 velocity, bool is_teleport = false) {
    if (!played.failure.empty()) return;
    const auto start = std::chrono::steady_clock::now();
    const std::size_t teleports_before = figures.teleports;
    is_teleport ? streamer.teleport(position, velocity) : streamer.update(position, velocity);
    if (played.frames++ > 0 && figures.teleports == teleports_before) moving_ms.push_back(figures.last_update_ms);
    if (streamer.state() == StreamState::kFailed) played.failure = streamer.reason();
    const QueryResult below = streamer.cast_ray({position, {0, 0, -1}});
    if (!below.contact) ++(below.loaded ? played.frames_over_nothing : played.frames_without_ground);
    std::this_thread::sleep_until(start + frame_time);
  };

  double along_m = step_m;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (i == 0 || path[i].teleport) {
      frame(path[i].position, normalized(leg_to(i + 1)) * settings.speed_m_per_s, settings.calls_teleport);
      along_m = step_m;
      continue;
    }
    const Vec3 heading = normalized(leg_to(i));
    const double leg_m = length(leg_to(i));
    for (; along_m <= leg_m; along_m += step_m) {
      frame(path[i - 1].position + heading * static_cast<float>(along_m), heading * settings.speed_m_per_s);
    }
    along_m -= leg_m;
  }
  played.figures = figures;
  if (moving_ms.empty()) return played;
  std::ranges::sort(moving_ms);
  played.median_update_ms = moving_ms[moving_ms.size() / 2];
  played.p99_update_ms = moving_ms[moving_ms.size() * 99 / 100];
  played.longest_moving_update_ms = moving_ms.back();
  return played;
}

}  // namespace groundwork
