#pragma once

#include <optional>
#include <vector>

#include "groundwork/geometry/vectors.h"
#include "tuning.h"

namespace groundwork::collide {

struct Dome {
  Vec3 centre;
  float radius_m = 0;

  // How far outside it a point is, in radii.
  float beyond(Vec3 point) const { return length(point - centre) / radius_m - 1; }
  bool holds(Vec3 point) const { return std::abs(beyond(point)) < 2 * kDomeHalfThickness; }
};

// The sphere that most coarse splats lie on, if they cover its upper half and it encloses the detail.
// Takes the splats' means, with +z up.
std::optional<Dome> find_sky_dome(const std::vector<Vec3>& coarse, const std::vector<Vec3>& detail);

}  // namespace groundwork::collide
