#pragma once

#include "analyse/layout.h"
#include "groundwork/collide/survey.h"
#include "tuning.h"

namespace groundwork::collide {

// Something in a scene that has a usual size.
struct Measure {
  ScaleEvidence evidence;
  float units;  // its size as stored
  UsualSize usual;
};

// All that can be found, from surfels that were stood upright. The viewpoints are as stored.
std::vector<Measure> find_measures(const std::vector<Surfel>& upright, const OrientationFit& fit, bool is_interior,
                                   const std::vector<Vec3>& viewpoints, float splat_scale);

}  // namespace groundwork::collide
