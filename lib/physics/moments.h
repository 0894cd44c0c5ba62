#pragma once

#include "groundwork/physics/mass.h"

namespace groundwork::physics {

// The integrals of 1, x and x xᵀ over a region.
struct Moments {
  double volume = 0;
  std::array<double, 3> first{};
  Matrix3 second{};

  void add(const Moments& other, double weight);
  // `amount` of volume at a point.
  void add_point(Vec3 point, double amount);
  // Spreads volume along a unit vector, about where it is: `amount` is the volume times its variance.
  void add_spread(Vec3 direction, double amount);

  Vec3 centre() const;
  // The second moments about the centre.
  Matrix3 spread() const;
};

// Exact. A mesh must be closed.
Moments moments_of(const ShapeGeometry& geometry);

struct EigenSystem {
  std::array<double, 3> values;
  std::array<Vec3, 3> axes;  // right-handed, and near to X, Y and Z
};
EigenSystem eigen_system(Matrix3 symmetric);

}  // namespace groundwork::physics
