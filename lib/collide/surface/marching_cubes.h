#pragma once

#include "field/density_field.h"
#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

// The surface where the field reaches `level`, facing the lower values. It is open where leaves are missing.
// Vertices that are near in space are near in the array.
Mesh march_cubes(const DensityField& field, float level);

}  // namespace groundwork::collide
