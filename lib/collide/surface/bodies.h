#pragma once

#include <span>

#include "field/density_field.h"

namespace groundwork::collide {

// The blurred matter behind a vertex, from the field. Lengths are in voxels.
struct Body {
  float depth = 0;      // to where it ends
  float half_dark = 0;  // to where half of the light, or of its optical depth, is gone
  bool two_sided = false;
};

// For vertices of the surface at `level`.
std::vector<Body> measure_bodies(const DensityField& field, float level, std::span<const Vec3> positions,
                                 std::span<const Vec3> normals);

}  // namespace groundwork::collide
