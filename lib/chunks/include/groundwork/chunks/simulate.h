#pragma once

#include "groundwork/chunks/streamer.h"

namespace groundwork {

struct Waypoint {
  Vec3 position;
  bool teleport = false;  // the camera jumps here
};

// A file in the format of schemas/camera-path.schema.json. Throws kBadInput.
std::vector<Waypoint> read_camera_path(const std::filesystem::path& path);

// Straight legs between random chunks, above the bounds, `length_m` in all, with teleports evenly spread.
std::vector<Waypoint> random_camera_path(const LciFile& file, float length_m, int teleports, std::uint64_t seed);

struct ReplaySettings {
  float speed_m_per_s = 20;
  float frames_per_s = 60;
  float time_scale = 1;        // at 10, a frame lasts a tenth as long, which leaves the loading thread less time
  bool calls_teleport = true;  // else a jump is an ordinary update, which the streamer has to notice by itself
};

struct Replay {
  StreamFigures figures;
  std::size_t frames = 0;
  std::size_t frames_without_ground = 0;  // a ray down from the camera needed a chunk that was not loaded
  std::size_t frames_over_nothing = 0;    // the collision itself has nothing below the camera
  // Of the updates other than the first and the teleports, which block by design.
  double median_update_ms = 0, p99_update_ms = 0, longest_moving_update_ms = 0;
  std::string failure;  // the reason for kFailed, which ends the replay
};

// Moves a camera along the path against the clock. Throws kUsage for a path of over ten million frames.
Replay replay(CollisionStreamer& streamer, const std::vector<Waypoint>& path, const ReplaySettings& settings = {});

}  // namespace groundwork
