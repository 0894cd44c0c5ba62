#include "groundwork/chunks/simulate.h"

#include <chrono>
#include <thread>

#include "groundwork/containers/json.h"
#include "groundwork/core/random.h"

namespace groundwork {
namespace {

constexpr double kMostFrames = 1e7;

class Player {
 public:
  Player(CollisionStreamer& streamer, const ReplaySettings& settings)
      : streamer_(streamer), frame_time_(1 / (double{settings.frames_per_s} * settings.time_scale)) {}

  void frame(Vec3 position, Vec3 velocity, bool is_teleport = false) {
    if (!replay_.failure.empty()) return;
    const auto start = std::chrono::steady_clock::now();
    const StreamFigures& figures = streamer_.figures();
    const std::size_t teleports_before = figures.teleports;
    is_teleport ? streamer_.teleport(position, velocity) : streamer_.update(position, velocity);
    if (replay_.frames++ > 0 && figures.teleports == teleports_before) moving_ms_.push_back(figures.last_update_ms);
    if (streamer_.state() == StreamState::kFailed) replay_.failure = streamer_.reason();
    const QueryResult below = streamer_.cast_ray({position, {0, 0, -1}});
    if (!below.contact) ++(below.loaded ? replay_.frames_over_nothing : replay_.frames_without_ground);
    std::this_thread::sleep_until(start + frame_time_);
  }

  Replay finish() {
    replay_.figures = streamer_.figures();
    if (moving_ms_.empty()) return replay_;
    std::sort(moving_ms_.begin(), moving_ms_.end());
    replay_.median_update_ms = moving_ms_[moving_ms_.size() / 2];
    replay_.p99_update_ms = moving_ms_[moving_ms_.size() * 99 / 100];
    replay_.longest_moving_update_ms = moving_ms_.back();
    return replay_;
  }

 private:
  CollisionStreamer& streamer_;
  std::chrono::duration<double> frame_time_;
  std::vector<double> moving_ms_;
  Replay replay_;
};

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
  if (!(settings.speed_m_per_s > 0 && settings.time_scale > 0 && step_m > 0 && std::isfinite(step_m))) {
    throw Error(ErrorKind::kUsage, "the speed, frame rate and time scale must be above 0");
  }
  const auto leg_to = [&path](std::size_t i) {
    return i == 0 || i == path.size() || path[i].teleport ? Vec3{} : path[i].position - path[i - 1].position;
  };
  double total_m = 0;
  for (std::size_t i = 0; i < path.size(); ++i) total_m += length(leg_to(i));
  if (!(total_m / step_m <= kMostFrames)) throw Error(ErrorKind::kUsage, "the path takes over ten million frames");

  Player player(streamer, settings);
  double along_m = step_m;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (i == 0 || path[i].teleport) {
      player.frame(path[i].position, normalized(leg_to(i + 1)) * settings.speed_m_per_s, settings.calls_teleport);
      along_m = step_m;
      continue;
    }
    const Vec3 heading = normalized(leg_to(i));
    const double leg_m = length(leg_to(i));
    for (; along_m <= leg_m; along_m += step_m) {
      player.frame(path[i - 1].position + heading * static_cast<float>(along_m), heading * settings.speed_m_per_s);
    }
    along_m -= leg_m;
  }
  return player.finish();
}

}  // namespace groundwork
