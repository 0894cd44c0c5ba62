#pragma once

#include "distance_field.h"
#include "groundwork/convex/shape.h"

namespace groundwork::shapes {

// How badly one shape fits the surface, whatever other shapes there are.
struct Misfit {
  float cost = 0;         // the signed distance, summed over the shape's area
  float worst_bulge = 0;  // into free space; infinite if the shape closes a passage
  float shortfall = 0;    // of a hull that has too few vertices to hold its points
  float area = 0;         // of the shape

  // Polishing shares a shortfall between both sides of the surface.
  float worst() const { return std::max(worst_bulge, 0.6f * shortfall); }
};

enum class Care { kQuick, kFair, kThorough };  // kQuick leaves worst_bulge at 0

Misfit misfit_of_hull(std::span<const Vec3> points, std::size_t max_vertices, float slack,
                      const SignedDistanceField& sdf, Care care);
Misfit misfit_of(const ShapeGeometry& shape, const SignedDistanceField& sdf);

// The sphere, capsule or box around the points that fits best, if any keeps within `tolerance`.
std::optional<ShapeGeometry> primitive_within(float tolerance, std::span<const Vec3> points, float thickness,
                                              const SignedDistanceField& sdf);

}  // namespace groundwork::shapes
