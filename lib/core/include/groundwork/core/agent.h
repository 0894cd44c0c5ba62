#pragma once

namespace groundwork {

// The character that has to walk the collision: an upright capsule.
struct Agent {
  float radius_m = 0.25f;
  float height_m = 1.7f;
  float step_height_m = 0.3f;
  float max_slope_degrees = 45;
};

}  // namespace groundwork
