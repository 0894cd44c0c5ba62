#pragma once

#include "simplify/simplify.h"

namespace groundwork::collide {

struct CollapseLimits {
  float first_cost = 0;  // the costs allowed rise from this in steps
  float last_cost = 1;   // 1 is the vertices' tolerance
  std::size_t fewest_triangles = 0;
  // A triangle that leads out of a flat region stays this narrow, or it would tilt a wide part of the region.
  float widest_rim_m = kInfinity;
};

// Edge collapses on one thread. Removes triangles but no vertices; `locked` vertices neither move nor merge.
void collapse_edges(Simplifiable& surface, const std::vector<bool>& locked, const CollapseLimits& limits);

}  // namespace groundwork::collide
