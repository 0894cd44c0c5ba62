#include "field/bins.h"

#include "parallel.h"

namespace groundwork::collide {
namespace {

// False only if the slab that holds the cut-off ellipsoid misses the cube.
bool may_touch(const Gaussian& gaussian, Vec3 cube_centre, float half_side_m, float margin_m) {
  const Vec3 n = gaussian.normal;
  return std::abs(dot(gaussian.mean - cube_centre, n)) <=
         (std::abs(n.x) + std::abs(n.y) + std::abs(n.z)) * half_side_m + kCutOffSigmas * gaussian.sigma.z + margin_m;
}

}  // namespace

GROUNDWORK_WIDE void CellRanges::find(std::span<const Gaussian> gaussians, Margin margin, float per_metre) {
  std::array<std::array<float, kMost>, 3> means, halves_m;
  std::array<float, kMost> sigmas_m;
  for (std::size_t i = 0; i < kMost; ++i) {
    const Gaussian& g = gaussians[std::min(i, gaussians.size() - 1)];
    means[0][i] = g.mean.x, means[1][i] = g.mean.y, means[2][i] = g.mean.z;
    halves_m[0][i] = g.half_size.x, halves_m[1][i] = g.half_size.y, halves_m[2][i] = g.half_size.z;
    sigmas_m[i] = g.sigma.y;
  }
  for (int axis = 0; axis < 3; ++axis) {
    for (std::size_t i = 0; i < kMost; ++i) {
      const float wide_m = margin.thickness_per_sigma * sigmas_m[i], half_m = halves_m[axis][i];
      const float thickness_m = wide_m < margin.most_thickness_m ? wide_m : margin.most_thickness_m;
      const float reach_m =
          std::sqrt(half_m * half_m + margin.blur_m * margin.blur_m + thickness_m * thickness_m) + margin.beyond_m;
      low_[axis][i] = floor_int((means[axis][i] - reach_m) * per_metre);
      high_[axis][i] = floor_int((means[axis][i] + reach_m) * per_metre);
    }
  }
}

Groups bin_gaussians(std::span<const Gaussian> gaussians, const Extent& cells, float cell_m, Margin margin,
                     const std::vector<std::uint8_t>& wanted) {
  constexpr std::size_t kBatch = 512 * CellRanges::kMost;
  std::vector<std::vector<std::array<std::uint32_t, 2>>> batches((gaussians.size() + kBatch - 1) / kBatch);
  const float margin_m = margin.most_m();
  std::array<std::uint32_t, 8> corner_keys{};
  for (int corner = 0; corner < 8; ++corner)
    corner_keys[corner] = cells.index(Coord{corner >> 2, corner >> 1, corner} & 1);
  parallel_tasks(batches.size(), [&](std::size_t batch) {
    auto& pairs = batches[batch];
    pairs.reserve(2 * kBatch);
    const auto bin = [&](std::uint32_t i, Coord low, Coord high) {
      const Coord more = high - low;
      if ((more.x | more.y | more.z) <= 1 && cells.contains(low) && cells.contains(high)) {
        // Nearly all do. One loop over the corners that differ is mispredicted less often than three would be.
        const int differing = 4 * more.x + 2 * more.y + more.z;
        const auto first_key = static_cast<std::uint32_t>(cells.index(low));
        for (int corner = differing;; corner = (corner - 1) & differing) {
          if (const std::uint32_t key = first_key + corner_keys[corner]; wanted[key] != 0) pairs.push_back({key, i});
          if (corner == 0) return;
        }
      }
      for_cells(cells, low, high, [&](Coord cell) {
        const auto key = static_cast<std::uint32_t>(cells.index(cell));
        if (wanted[key] != 0 &&
            may_touch(gaussians[i], (to_vec3(cell) + all_axes(0.5f)) * cell_m, cell_m / 2, margin_m))
          pairs.push_back({key, i});
      });
    };
    const std::size_t end = std::min(gaussians.size(), (batch + 1) * kBatch);
    for (std::size_t first = batch * kBatch; first < end; first += CellRanges::kMost) {
      const std::size_t count = std::min(CellRanges::kMost, end - first);
      const CellRanges ranges(gaussians.subspan(first, count), margin, cell_m);
      for (std::size_t k = 0; k < count; ++k) bin(first + k, ranges.low(k), ranges.high(k));
    }
  });
  return {cells.count(), [&](const auto& add) {
            for (const auto& pairs : batches) {
              for (const auto& pair : pairs) add(pair[0], pair[1]);
            }
          }};
}

}  // namespace groundwork::collide
