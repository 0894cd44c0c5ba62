#pragma once

#include <string_view>

#include "groundwork/geometry/vectors.h"

namespace groundwork {

// How a file's stored coordinates relate to the world.
struct Frame {
  Vec3 up{0, 0, 1};  // a unit vector
  double metres_per_unit = 1;

  friend bool operator==(const Frame&, const Frame&) = default;
};

// Reads "+z", "-y", "x" or "X,Y,Z" as a unit vector. Throws kUsage otherwise.
Vec3 parse_up(std::string_view text);

// Stored coordinates to Z-up or Y-up metres: the smallest turn about the origin (half a turn about X for a scene that
// is upside down), then the scale. The result is exact when up is an axis.
Transform to_z_up_metres(const Frame& frame);
Transform to_y_up_metres(const Frame& frame);

}  // namespace groundwork
