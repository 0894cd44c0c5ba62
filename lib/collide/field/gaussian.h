#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "groundwork/core/components.h"
#include "groundwork/core/groups.h"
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

// How far past its cut-off a Gaussian still matters. It may grow with the Gaussian's width.
struct Margin {
  float least_m = 0;
  float per_sigma = 0;
  float most_m = kInfinity;

  float of(const Gaussian& gaussian) const { return std::min(most_m, least_m + per_sigma * gaussian.sigma.y); }
};

// For each cube of side `cell_m` that is `wanted`, the Gaussians that come within their margin of it, in their order.
Groups bin_gaussians(std::span<const Gaussian> gaussians, const Extent& cells, float cell_m, Margin margin,
                     const std::vector<bool>& wanted);

// False only if the cut-off ellipsoid misses the box.
inline bool may_touch(const Gaussian& gaussian, Vec3 box_centre, Vec3 box_half_size) {
  const Vec3 apart = gaussian.mean - box_centre, reach = gaussian.half_size + box_half_size, n = gaussian.normal;
  const float reach_along_normal =
      dot({std::abs(n.x), std::abs(n.y), std::abs(n.z)}, box_half_size) + kCutOffSigmas * gaussian.sigma.z;
  return (std::abs(apart.x) <= reach.x) & (std::abs(apart.y) <= reach.y) & (std::abs(apart.z) <= reach.z) &
         (std::abs(dot(apart, n)) <= reach_along_normal);
}

}  // namespace groundwork::collide
