#pragma once

#include "simplify/simplify.h"
#include "tuning.h"

namespace groundwork::collide {

struct CollapseLimits {
  CostRange costs;
  std::size_t fewest_triangles = 0;
  // A triangle that leads out of a flat region stays this narrow, or it would tilt a wide part of the region.
  float widest_rim_m = kInfinity;
};

// Edge collapses on one thread. Removes triangles but no vertices; `locked` vertices neither move nor merge.
void collapse_edges(Simplifiable& surface, const std::vector<bool>& locked, const CollapseLimits& limits);

}  // namespace groundwork::collide
