#pragma once

#include "field/density_field.h"
#include "groundwork/geometry/bit_grid.h"

namespace groundwork::collide {

// Marks the air outside the `open` cells as unseen (see is_solid). Backs of walls and the insides of bushes then get
// no surface, and holes that lead nowhere are plugged.
void fill_unseen(const BitGrid& open, float cell_m, float level, DensityField& field);

}  // namespace groundwork::collide
