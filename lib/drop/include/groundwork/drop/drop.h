// Lets a body fall in Bullet, to try its shapes and properties without an engine.
#pragma once

#include <optional>
#include <span>

#include "groundwork/physics/body.h"

namespace groundwork {

// The world has the axes of the first obstacle, or without one of the body. Every body is turned so that ups agree.
struct DropSettings {
  // Where the middle of the body's bounds starts. If absent, `height_m` is between the body and the middle of the top
  // of the obstacles, or the ground.
  std::optional<Vec3> start_m;
  float height_m = 0.5f;
  Quat rotation;
  Vec3 velocity_m_s, spin_deg_s;
  bool has_ground = true;         // an endless plane that blocks everything
  std::optional<float> ground_m;  // its height; if absent, that of the obstacles' lowest point, or 0
  float longest_s = 20;
  float step_s = 1 / 240.f;
};

struct DropResult {
  bool at_rest = false;  // it fell asleep
  float seconds = 0;     // until then, or to the end
  Vec3 up;
  Vec3 start_m, centre_m;  // of its centre of mass
  Transform placement;     // from the body's coordinates to the world's
  float lowest_m = 0;      // the height of its lowest point
  float speed_m_s = 0;
  float tilt_degrees = 0;                 // of its up from the world's
  std::optional<float> first_contact_s;   // with anything that blocks it
  bool on_ground = false;                 // at the end
  std::vector<std::size_t> on_obstacles;  // those that it touches at the end
  std::vector<std::size_t> overlapped;    // obstacles that it passed into with a response of Overlap
};

// Obstacles stay where they are. The body is simulated whatever its mobility. The same input gives the same result.
// Throws kUsage for settings out of range, and for a body that is not valid or is a triangle mesh.
DropResult drop_body(const Body& body, std::span<const Body> obstacles, const DropSettings& settings = {});

}  // namespace groundwork
