#pragma once

#include "simplify/envelope.h"
#include "simplify/simplifiable.h"
#include "tuning.h"

namespace groundwork::collide {

// Collapses edges on one thread, cheapest first, until each would cost too much or so few triangles are left. Removes
// triangles but no vertices. `locked` and pinned vertices neither move nor merge, and a vertex on one of `planes` stays
// on it. No edge leaves the `envelope`, if there is one. A manifold stays one.
void collapse_edges(Simplifiable& surface, std::span<const Plane> planes, const Envelope* envelope,
                    std::vector<bool> locked, CostRange costs, std::size_t fewest_triangles = 0);

}  // namespace groundwork::collide
