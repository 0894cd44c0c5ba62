#pragma once

#include "simplify/tangle.h"

namespace groundwork::collide {

// Whether nobody could fall or walk through where a triangle was.
bool can_go(const Tangle& tangle, std::uint32_t t);

// Of two that cross, the smaller goes if it can. This and the next keep the list of crossing triangles up.
void remove_crossing(Tangle& tangle, std::vector<std::uint32_t>& crossing);

// Halves the smaller of each two that cross, and its neighbour. False if none is halved.
bool bisect_crossing(Tangle& tangle, std::vector<std::uint32_t>& crossing);

}  // namespace groundwork::collide
