#pragma once

#include "distance_field.h"
#include "groundwork/shapes/fit.h"
#include "sampling.h"

namespace groundwork::shapes {

// Sets the errors, from the outer surface of the shapes together and from the samples that they leave uncovered.
void measure_errors(FittedShapes& fitted, const SignedDistanceField& sdf, std::span<const SurfaceSample> samples);

}  // namespace groundwork::shapes
