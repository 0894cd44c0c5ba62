#pragma once

#include "mesh/decimator.h"

namespace groundwork::lod {

// Turns a reduced surface back into primitives. Each corner takes its attributes from the closest point on the
// original faces that it stands for, so textures stay where they were, and no value comes from across a seam.
Geometry dress(const Geometry& original, const Surface& surface, const Reduced& reduced);

}  // namespace groundwork::lod
