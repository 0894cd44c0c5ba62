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

Groups bin_gaussians(std::span<const Gaussian> gaussians, const Extent& cells, float cell_m, Margin margin,
                     const std::vector<std::uint8_t>& wanted) {
  constexpr std::size_t kBatch = 1 << 15;
  std::vector<std::vector<std::array<std::uint32_t, 2>>> batches((gaussians.size() + kBatch - 1) / kBatch);
  const float per_metre = 1 / cell_m, margin_m = margin.most_m();
  parallel_tasks(batches.size(), [&](std::size_t batch) {
    auto& pairs = batches[batch];
    pairs.reserve(2 * kBatch);
    for_range(batch * kBatch, std::min(gaussians.size(), (batch + 1) * kBatch), [&](std::uint32_t i) {
      const Gaussian& gaussian = gaussians[i];
      const Vec3 reach = margin.reach_of(gaussian);
      const Coord low = floor_int((gaussian.mean - reach) * per_metre);
      const Coord high = floor_int((gaussian.mean + reach) * per_metre), more = high - low;
      if ((more.x | more.y | more.z) <= 1 && cells.contains(low) && cells.contains(high)) {
        // Nearly all do. One loop over the corners that differ is mispredicted less often than three would be.
        const int differing = 4 * more.x + 2 * more.y + more.z;
        for (int corner = differing;; corner = (corner - 1) & differing) {
          const auto key = static_cast<std::uint32_t>(cells.index(low + (Coord{corner >> 2, corner >> 1, corner} & 1)));
          if (wanted[key] != 0) pairs.push_back({key, i});
          if (corner == 0) return;
        }
      }
      for_cells(cells, low, high, [&](Coord cell) {
        const auto key = static_cast<std::uint32_t>(cells.index(cell));
        if (wanted[key] != 0 && may_touch(gaussian, (to_vec3(cell) + all_axes(0.5f)) * cell_m, cell_m / 2, margin_m))
          pairs.push_back({key, i});
      });
    });
  });
  return {cells.count(), [&](const auto& add) {
            for (const auto& pairs : batches) {
              for (const auto& pair : pairs) add(pair[0], pair[1]);
            }
          }};
}

}  // namespace groundwork::collide
