#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "groundwork/geometry/vectors.h"

namespace groundwork {

// The base colour of a splat is 0.5 + kShDegree0 * dc.
inline constexpr float kShDegree0 = 0.28209479177387814f;

// A Gaussian-splat scene in its file's stored frame and unit, one array entry a splat. Every value is finite.
struct Splats {
  std::vector<Vec3> means;
  std::vector<Vec3> sigmas;      // standard deviations along rotated_axes(rotation); 0 across a flat disc
  std::vector<Quat> rotations;   // unit length
  std::vector<float> opacities;  // from 0; above 1 in merged LOD splats
  std::vector<Vec3> dc;          // empty unless colour was asked for
  int sh_degree = 0;             // 0 unless harmonics were asked for
  std::vector<Vec3> sh;          // sh_per_splat() RGB coefficients a splat

  std::size_t size() const { return means.size(); }
  int sh_per_splat() const { return (sh_degree + 1) * (sh_degree + 1) - 1; }
};

// The box around the means.
Box bounds(const Splats& splats);
// The box around the splats, each as a turned box that reaches one sigma each way.
Box drawn_bounds(const Splats& splats);

// Takes their shapes and harmonics along. `transform` may turn, move and scale evenly, but not mirror.
Splats transformed(Splats splats, const Transform& transform);

// Those splats, in that order.
Splats subset(const Splats& splats, std::span<const std::uint32_t> indices);

}  // namespace groundwork
