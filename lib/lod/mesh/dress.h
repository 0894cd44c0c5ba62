#pragma once

#include "mesh/look_fit.h"

namespace groundwork::lod {

// Turns a reduced surface back into primitives. Each corner takes its attributes from the closest point on the
// original faces that it stands for, so no value comes from across a seam. `fitter` then improves those that show.
Geometry dress(const Geometry& original, const Paints& paints, const Surface& surface, const Reduced& reduced,
               const LookFitter& fitter);

}  // namespace groundwork::lod
