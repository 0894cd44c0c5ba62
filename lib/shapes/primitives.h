// Small shapes around points, which are about a unit across or less. `thickness` is the least that a shape gets.
#pragma once

#include "groundwork/convex/shape.h"
#include "groundwork/mesh/corners.h"

namespace groundwork::shapes {

// Orthonormal and right-handed, from the direction of most spread to that of least.
std::array<Vec3, 3> principal_axes(std::span<const Vec3> points);

// The vertices of the hull, within `slack`. Flat points work too.
std::vector<Vec3> extreme_points(std::span<const Vec3> points, float slack, std::size_t most = ~std::size_t{0});

BoxShape box_along(const std::array<Vec3, 3>& axes, std::span<const Vec3> points, float thickness);
BoxShape smallest_box(std::span<const Vec3> points, float thickness);
SphereShape smallest_sphere(std::span<const Vec3> points, float thickness);
CapsuleShape smallest_capsule(std::span<const Vec3> points, float thickness);
// As a prism. Throws kUsage if the limits are too tight for one.
HullShape smallest_cylinder(std::span<const Vec3> points, HullLimits limits, float thickness);
// Inside the points' full hull, if the limits are too tight for that.
HullShape solid_hull(std::span<const Vec3> points, HullLimits limits, float thickness);

}  // namespace groundwork::shapes
