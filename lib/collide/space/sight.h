#pragma once

#include "field/density_field.h"
#include "space/bit_grid.h"

namespace groundwork::collide {

// The voxels that reach `level`.
BitGrid solid_cells(const DensityField& field, float level);

// Follows straight lines from `sources` through empty cells, in the 26 directions of the grid.
// Entry n holds the cells that lines of more than n directions reach.
std::vector<BitGrid> cells_in_sight(const BitGrid& solid, const BitGrid& sources, int entries);

// Adds the cells beside `cells`, across faces, edges and corners.
void dilate(BitGrid& cells);

// Spreads `cells` through empty space, a cell a step.
void spread(const BitGrid& solid, int steps, BitGrid& cells);

}  // namespace groundwork::collide
