#pragma once

#include <array>

#include "groundwork/physics/body.h"

namespace groundwork {

using Matrix3 = std::array<std::array<double, 3>, 3>;

struct MassProperties {
  double mass_kg = 1;
  double volume_m3 = 0;
  Vec3 centre_m;                                    // with the offset
  Matrix3 inertia_kg_m2{};                          // about the centre without the offset, and scaled
  std::array<double, 3> principal_inertia_kg_m2{};  // about rotated_axes(principal_axes)
  Quat principal_axes;                              // as near to the body's own as they can be
};

// Exact for shapes that don't overlap. An overlap counts once, at the higher density, and is integrated numerically.
// If only some shapes have a density, the rest have that of water. An open mesh weighs as its hull.
// Needs a valid body.
MassProperties mass_properties(const Body& body);

}  // namespace groundwork
