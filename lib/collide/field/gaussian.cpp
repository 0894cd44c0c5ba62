#include "field/gaussian.h"

#include "groundwork/core/groups.h"
#include "parallel.h"

namespace groundwork::collide {

Gaussian make_gaussian(Vec3 mean, const std::array<Vec3, 3>& axes, Vec3 sigma, float opacity) {
  // Keeps a flat disc's inverse finite, and its ray hits exact in single precision.
  constexpr float kThinnestM = 2e-4f;
  const std::array<float, 3> s{std::max(sigma.x, kThinnestM), std::max(sigma.y, kThinnestM),
                               std::max(sigma.z, kThinnestM)};
  // Ranks in place of a sort, whose branches can't be predicted.
  std::array<int, 3> order{};
  order[(s[1] > s[0]) + (s[2] > s[0])] = 0;
  order[(s[0] >= s[1]) + (s[2] > s[1])] = 1;
  order[(s[0] >= s[2]) + (s[1] >= s[2])] = 2;
  const Vec3 a = axes[0] * s[0], b = axes[1] * s[1], c = axes[2] * s[2];
  return {.mean = mean,
          .half_size = Vec3{length({a.x, b.x, c.x}), length({a.y, b.y, c.y}), length({a.z, b.z, c.z})} * kCutOffSigmas,
          .sigma = {s[order[0]], s[order[1]], s[order[2]]},
          .major = axes[order[0]],
          .normal = axes[order[2]],
          .opacity = opacity};
}

Groups bin_gaussians(std::span<const Gaussian> gaussians, const Extent& cells, float cell_m, Margin margin,
                     const std::vector<bool>& wanted) {
  constexpr std::size_t kBatch = 1 << 15;
  std::vector<std::vector<std::array<std::uint32_t, 2>>> batches((gaussians.size() + kBatch - 1) / kBatch);
  const float per_metre = 1 / cell_m;
  parallel_tasks(batches.size(), [&](std::size_t batch) {
    auto& pairs = batches[batch];
    pairs.reserve(2 * kBatch);
    for_range(batch * kBatch, std::min(gaussians.size(), (batch + 1) * kBatch), [&](std::uint32_t i) {
      const Gaussian& gaussian = gaussians[i];
      const float margin_m = margin.of(gaussian);
      const Vec3 reach = gaussian.half_size + all_axes(margin_m), cell_reach = all_axes(cell_m / 2 + margin_m);
      const Coord low = floor_int((gaussian.mean - reach) * per_metre);
      const Coord high = floor_int((gaussian.mean + reach) * per_metre);
      if (low == high && cells.contains(low)) {
        if (wanted[cells.index(low)]) pairs.push_back({static_cast<std::uint32_t>(cells.index(low)), i});
        return;
      }
      for_cells(cells, low, high, [&](Coord cell) {
        const auto key = static_cast<std::uint32_t>(cells.index(cell));
        if (wanted[key] && may_touch(gaussian, (to_vec3(cell) + all_axes(0.5f)) * cell_m, cell_reach)) {
          pairs.push_back({key, i});
        }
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
