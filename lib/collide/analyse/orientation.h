#pragma once

#include <vector>

#include "analyse/surfels.h"

namespace groundwork::collide {

// How a scene looks with some direction taken as up. Shares are of the surfels' weight; lengths are in stored units.
struct OrientationFit {
  Vec3 up{0, 0, 1};
  float floor_share = 0;     // level, with little below
  float ceiling_share = 0;   // level, with little above, and well over a floor
  float low_furniture = 0;   // level things in between, counted from +1 at the floor to -1 at the ceiling
  float brighter_above = 0;  // from floor to ceiling, -1 to 1
  float one_level = 0;       // the share of floor that lies in one plane
  float floor_area = 0;
  float room_height = 0;   // floor to ceiling
  float top_height = 0;    // of what stands on the floor
  float floor_height = 0;  // of the lowest floor of any size, over the origin

  // How much of the floor has a ceiling, 0 to 1.
  float roofed() const { return floor_share > 0 ? std::min(1.f, ceiling_share / floor_share) : 0; }
};

OrientationFit fit_orientation(const std::vector<Surfel>& surfels, Vec3 up);

// With Z up, and the fit's floor at 0. The unit stays.
std::vector<Surfel> stood_upright(std::vector<Surfel> surfels, const OrientationFit& fit);

}  // namespace groundwork::collide
