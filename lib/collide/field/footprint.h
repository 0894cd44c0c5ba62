#pragma once

#include <numbers>

#include "field/gaussian.h"
#include "tuning.h"

namespace groundwork::collide {

// What one Gaussian adds to a density field. At an offset (x, y, z) in voxels from its centre that is
//   peak * exp(-d / 2), where d = x^2 / var_x + (y - y_per_x x)^2 / var_y + (z - z_per_x x - z_per_y y)^2 / var_z.
// In this form each row of voxels has a centre and a width, so only the voxels that are covered get visited.
struct Footprint {
  Vec3 centre;
  float peak;
  float var_x, var_y, var_z;
  float y_per_x, z_per_x, z_per_y;
};

// How far a footprint can reach past its Gaussian.
inline Margin footprint_margin(float voxel_m) {
  return {kCutOffSigmas * kBlurVoxels * voxel_m, kCutOffSigmas * kThicknessPerWidth,
          kCutOffSigmas * std::hypot(kBlurVoxels, kMostThicknessVoxels) * voxel_m};
}

inline Footprint footprint_of(const Gaussian& gaussian, float voxel_m) {
  const float per_metre = 1 / voxel_m;
  const Vec3 sigma = gaussian.sigma * per_metre;
  // A renderer draws a splat at its middle, however thick it is, so all but round ones are pressed flat.
  const float roundness = sigma.z * sigma.z / (sigma.y * sigma.y);
  const float thickness =
      std::max(sigma.z * roundness * roundness, std::min(kThicknessPerWidth * sigma.y, kMostThicknessVoxels));
  const Vec3 a = gaussian.major * sigma.x, b = gaussian.minor() * sigma.y, c = gaussian.normal * thickness;
  const auto covariance = [&](int i, int j) { return double{a[i]} * a[j] + double{b[i]} * b[j] + double{c[i]} * c[j]; };
  const double blur = kBlurVoxels * kBlurVoxels;

  const double var_x = covariance(0, 0) + blur, xy = covariance(0, 1), xz = covariance(0, 2);
  const double y_per_x = xy / var_x, z_on_x = xz / var_x;
  const double var_y = covariance(1, 1) + blur - y_per_x * xy, yz = covariance(1, 2) - y_per_x * xz;
  const double z_per_y = yz / var_y;
  const double var_z = covariance(2, 2) + blur - z_on_x * xz - z_per_y * yz;

  // The splat's optical depth, -ln(1 - alpha), summed over its face: a series in its opacity, times 2 pi s1 s2.
  const float alpha = gaussian.opacity;
  const float depth = alpha * (1 + alpha * (1 / 4.f + alpha * (1 / 9.f + alpha / 16)));
  const double peak = depth * sigma.x * sigma.y / std::sqrt(2 * std::numbers::pi * var_x * var_y * var_z);
  const auto single = [](double value) { return static_cast<float>(value); };
  return {
      gaussian.mean * per_metre,          single(peak),   single(var_x), single(var_y), single(var_z), single(y_per_x),
      single(z_on_x - z_per_y * y_per_x), single(z_per_y)};
}

}  // namespace groundwork::collide
