#pragma once

#include <numbers>

#include "field/bins.h"
#include "tuning.h"

namespace groundwork::collide {

// What one Gaussian adds to a density field. At an offset (x, y, z) in voxels from its centre that is
//   peak * exp(-d / 2), where d = per_z z^2 + per_y (y - y_per_z z)^2 + per_x (x - x_per_y y - x_per_z z)^2.
// In this form each row of voxels along x has a centre and a width.
struct Footprint {
  Vec3 centre;
  Vec3 reach;  // to the sides of the box around it
  float peak;
  float per_x, per_y, per_z;
  float y_per_z, x_per_y, x_per_z;
};

// How far a footprint can reach past its Gaussian.
inline Margin footprint_margin(float voxel_m) {
  return {.blur_m = kCutOffSigmas * kBlurVoxels * voxel_m,
          .thickness_per_sigma = kCutOffSigmas * kThicknessPerWidth,
          .most_thickness_m = kCutOffSigmas * kMostThicknessVoxels * voxel_m};
}

// It has no branches, so that loops over it are vectorised.
inline Footprint footprint_of(const Gaussian& gaussian, float voxel_m) {
  const float per_metre = 1 / voxel_m;
  const Vec3 sigma = gaussian.sigma * per_metre;
  // A renderer draws a splat at its middle, however thick it is, so all but round ones are pressed flat.
  const float roundness = sigma.z * sigma.z / (sigma.y * sigma.y);
  const float thickness =
      std::max(sigma.z * roundness * roundness, std::min(kThicknessPerWidth * sigma.y, float{kMostThicknessVoxels}));
  const Vec3 variances = Vec3{sigma.x * sigma.x, sigma.y * sigma.y, thickness * thickness} +
                         all_axes(kBlurVoxels * kBlurVoxels),
             precisions{1 / variances.x, 1 / variances.y, 1 / variances.z};
  // The covariance and its inverse both come from the axes, so no term is a difference of large numbers.
  const Vec3 a = gaussian.major, b = gaussian.minor(), c = gaussian.normal;
  const auto entry = [&](Vec3 of, int i, int j) { return dot(of, {a[i] * a[j], b[i] * b[j], c[i] * c[j]}); };
  const float per_x = entry(precisions, 0, 0), var_z = entry(variances, 2, 2);
  const float per_volume = precisions.x * precisions.y * precisions.z;

  // The splat's optical depth, -ln(1 - alpha), summed over its face: a series in its opacity, times 2 pi s1 s2.
  const float alpha = gaussian.opacity;
  const float depth = alpha * (1 + alpha * (1 / 4.f + alpha * (1 / 9.f + alpha / 16)));
  return {.centre = gaussian.mean * per_metre,
          .reach = Vec3{std::sqrt(entry(variances, 0, 0)), std::sqrt(entry(variances, 1, 1)), std::sqrt(var_z)} *
                   kCutOffSigmas,
          .peak = depth * sigma.x * sigma.y * std::sqrt(per_volume / (2 * std::numbers::pi_v<float>)),
          .per_x = per_x,
          .per_y = per_volume * var_z / per_x,
          .per_z = 1 / var_z,
          .y_per_z = entry(variances, 1, 2) / var_z,
          .x_per_y = -entry(precisions, 0, 1) / per_x,
          .x_per_z = -entry(precisions, 0, 2) / per_x};
}

}  // namespace groundwork::collide
