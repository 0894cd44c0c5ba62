#pragma once

#include <functional>

#include "field/density_field.h"

namespace groundwork::collide {

// Morphological closing: fills the gaps in matter, at `level`, that a cube of 2 * radius + 1 voxels doesn't fit into,
// so that a crown of leaves becomes one body.
void close_gaps(DensityField& field, float level, int radius, const std::function<bool(Coord leaf)>& is_wanted);

}  // namespace groundwork::collide
