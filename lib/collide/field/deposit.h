#pragma once

#include <functional>
#include <span>

#include "field/density_field.h"
#include "field/gaussian.h"

namespace groundwork::collide {

// Whether a leaf is part of the field's region. Called from several threads.
using LeafFilter = std::function<bool(Coord leaf)>;
inline bool every_leaf(Coord) { return true; }

// Adds the Gaussians to the wanted leaves of `field`. A leaf that stays far below `level` is not made; every wanted
// leaf beside a voxel that reaches `level` is, so a surface at that level is open only where the region ends.
// No leaf outside `within` may be wanted.
void deposit(std::span<const Gaussian> gaussians, const LeafFilter& wanted, float level, DensityField& field,
             const Box& within = kEverywhere);

// The same sums in every leaf, by plain scalar code on one thread: the reference for tests and benchmarks.
void deposit_reference(std::span<const Gaussian> gaussians, DensityField& field);

}  // namespace groundwork::collide
