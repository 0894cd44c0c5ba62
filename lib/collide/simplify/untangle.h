#pragma once

#include "simplify/envelope.h"
#include "simplify/simplifiable.h"

namespace groundwork::collide {

// Parts triangles that pass through each other, by the cheapest moves and collapses that shorten their crossings. With
// `may_open`, none is left crossing: the narrow ones that can't be parted are removed. Wide ones, and those that are
// all there is of the ground or a wall, are halved first, so that no more than a crack opens. That adds a few
// triangles.
void untangle(Simplifiable& surface, float slack, bool may_open, const Envelope* envelope = nullptr);

}  // namespace groundwork::collide
