#pragma once

#include "field/gaussian.h"
#include "groundwork/geometry/bit_grid.h"
#include "surface/parts.h"

namespace groundwork::collide {

// By part: specks, and small islands of a few splats with nothing solid near them. A lamp whose cord was not scanned
// has many splats, and a tuft of leaves has neighbours.
std::vector<bool> find_floaters(const Parts& parts, std::span<const Gaussian> gaussians, const BitGrid& solid,
                                float cell_m);

}  // namespace groundwork::collide
