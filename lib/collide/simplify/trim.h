#pragma once

#include "simplify/tangle.h"

namespace groundwork::collide {

// Of two that cross, the smaller goes if it is narrow. This and the next keep the list of crossing triangles up.
void remove_crossing(Tangle& tangle, std::vector<std::uint32_t>& crossing);

// Halves the smaller of each two that cross, and its neighbour. False if none is halved.
bool bisect_crossing(Tangle& tangle, std::vector<std::uint32_t>& crossing);

}  // namespace groundwork::collide
