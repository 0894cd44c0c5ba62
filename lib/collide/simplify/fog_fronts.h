#pragma once

#include "simplify/simplifiable.h"

namespace groundwork::collide {

// The visible side of a hazy wall, floor or ceiling, or of a curtain or a hedge that is as large.
struct FogFront {
  Plane plane;  // plumb or level, but for a floor, which keeps its slope
  std::vector<std::uint32_t> triangles;
  Box box;
  float area_m2 = 0, foggy_share = 0;
  float close_m2 = 0;            // of that area, what lies close to the plane
  float foot_m = 0, head_m = 0;  // the heights between which nearly all of it lies
  bool is_wide = false;          // enough to be a wall by itself
};

// No two share a triangle. Z is up.
std::vector<FogFront> find_fog_fronts(const Simplifiable& surface);

}  // namespace groundwork::collide
