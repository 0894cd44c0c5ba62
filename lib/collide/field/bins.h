#pragma once

#include "field/gaussian.h"
#include "groundwork/core/groups.h"

namespace groundwork::collide {

// How far past its cut-off a Gaussian still matters. It is blurred, and thickened in step with its width.
struct Margin {
  float blur_m = 0;
  float thickness_per_sigma = 0, most_thickness_m = 0;
  float beyond_m = 0;  // from what results

  float most_m() const { return std::hypot(blur_m, most_thickness_m) + beyond_m; }
  // Half the size of the box around all that.
  Vec3 reach_of(const Gaussian& gaussian) const {
    const float thickness_m = std::min(most_thickness_m, thickness_per_sigma * gaussian.sigma.y);
    const float added_m2 = blur_m * blur_m + thickness_m * thickness_m;
    const auto along = [&](float half_m) { return std::sqrt(half_m * half_m + added_m2) + beyond_m; };
    return {along(gaussian.half_size.x), along(gaussian.half_size.y), along(gaussian.half_size.z)};
  }
};

// For each cube of side `cell_m` that is `wanted`, the Gaussians that come within their margin of it, in their order.
Groups bin_gaussians(std::span<const Gaussian> gaussians, const Extent& cells, float cell_m, Margin margin,
                     const std::vector<std::uint8_t>& wanted);

}  // namespace groundwork::collide
