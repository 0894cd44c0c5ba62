#pragma once

#include "simplify/simplifiable.h"

namespace groundwork::collide {

// Drops the islands that are small for their voxels, or for `slack` times their tolerance, and the pockets
// that nobody would fit in.
void drop_specks(Simplifiable& surface, float slack = 1);

}  // namespace groundwork::collide
