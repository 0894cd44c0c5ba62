#pragma once

#include "field/density_field.h"
#include "groundwork/geometry/bit_grid.h"

namespace groundwork::collide {

// The voxels that reach `level`.
BitGrid solid_cells(const DensityField& field, float level);

inline constexpr int kMostSightCounts = 2;

// Follows straight lines from `sources` through empty cells, in 42 directions.
// Entry n holds the cells that lines of more than n directions reach; `entries` is at most kMostSightCounts.
std::vector<BitGrid> cells_in_sight(const BitGrid& solid, const BitGrid& sources, int entries);

// Opens `cells`, which are empty, up to the surfaces around them: adds the cells beside them, across faces, edges and
// corners, and then the `dense` cells right behind those that are not dense themselves.
void open_to_surfaces(const BitGrid& dense, BitGrid& cells);

// Spreads `cells` through empty space, a cell a step.
void spread(const BitGrid& solid, int steps, BitGrid& cells);

}  // namespace groundwork::collide
