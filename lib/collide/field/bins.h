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
};

// The cubes of side `cell_m` that each of a few Gaussians reaches with its margin. They are found all at once, so that
// the branches which depend on them need not wait.
class CellRanges {
 public:
  static constexpr std::size_t kMost = 64;
  CellRanges(std::span<const Gaussian> gaussians, Margin margin, float cell_m) { find(gaussians, margin, 1 / cell_m); }

  Coord low(std::size_t i) const { return {low_[0][i], low_[1][i], low_[2][i]}; }
  Coord high(std::size_t i) const { return {high_[0][i], high_[1][i], high_[2][i]}; }

 private:
  void find(std::span<const Gaussian> gaussians, Margin margin, float per_metre);

  std::array<std::array<int, kMost>, 3> low_, high_;
};

// For each cube of side `cell_m` that is `wanted`, the Gaussians that come within their margin of it, in their order.
Groups bin_gaussians(std::span<const Gaussian> gaussians, const Extent& cells, float cell_m, Margin margin,
                     const std::vector<std::uint8_t>& wanted);

}  // namespace groundwork::collide
