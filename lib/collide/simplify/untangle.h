#pragma once

#include "simplify/simplifiable.h"

namespace groundwork::collide {

// Parts triangles that pass through each other, by the cheapest moves and collapses that shorten their crossings. It
// adds no triangle. With `may_open`, it removes the few narrow ones that are left crossing, unless they are the only
// ground, or all that there is of a wall.
void untangle(Simplifiable& surface, float slack, bool may_open);

}  // namespace groundwork::collide
