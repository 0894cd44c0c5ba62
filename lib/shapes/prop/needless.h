#pragma once

#include "distance_field.h"
#include "groundwork/convex/shape.h"

namespace groundwork::shapes {

// Drops each shape whose share of the solid lies within `margin` of the others, as the sliver beside a cut does.
std::vector<ShapeGeometry> without_needless(std::vector<ShapeGeometry> shapes, float margin,
                                            const SignedDistanceField& sdf);

}  // namespace groundwork::shapes
