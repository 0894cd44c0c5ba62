#pragma once

#include <span>
#include <vector>

#include "groundwork/core/components.h"
#include "groundwork/geometry/grid.h"
#include "tuning.h"

namespace groundwork::collide {

// A box that holds all of a splat, however it is turned.
inline Box reach_of(Vec3 mean, Vec3 sigma) { return widened({mean, mean}, kCutOffSigmas * largest(sigma)); }

// A splat in the working frame.
struct Gaussian {
  Vec3 mean;
  Vec3 half_size;  // of the box around its cut-off ellipsoid
  Vec3 sigma;      // largest first
  Vec3 major;      // the unit axis of sigma.x
  Vec3 normal;     // the unit axis of sigma.z
  float opacity = 0;

  Vec3 minor() const { return cross(normal, major); }
};

using Gaussians = std::vector<Gaussian>;

// `axes` are orthonormal and go with `sigma`, in any order.
Gaussian make_gaussian(Vec3 mean, const std::array<Vec3, 3>& axes, Vec3 sigma, float opacity);

}  // namespace groundwork::collide
