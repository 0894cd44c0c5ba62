#pragma once

#include "clearance.h"
#include "groundwork/convex/shape.h"

namespace groundwork::shapes {

// Drops each shape whose share of the solid lies within `margin` of the others, as the sliver beside a cut does.
std::vector<ShapeGeometry> without_needless(std::vector<ShapeGeometry> shapes, float margin,
                                            const Clearance& clearance);

}  // namespace groundwork::shapes
