#include "groundwork/splat/splats.h"

namespace groundwork {

Box bounds(const Splats& splats) {
  Box box;
  for (const Vec3 mean : splats.means) box.grow(mean);
  return box;
}

Box drawn_bounds(const Splats& splats) {
  Box box;
  for (std::size_t i = 0; i < splats.size(); ++i) {
    const std::array<Vec3, 3> axes = rotated_axes(splats.rotations[i]);
    Vec3 half;
    for (int k = 0; k < 3; ++k) half += max(axes[k], -axes[k]) * splats.sigmas[i][k];
    box.grow(splats.means[i] - half);
    box.grow(splats.means[i] + half);
  }
  return box;
}

Splats subset(const Splats& splats, std::span<const std::uint32_t> indices) {
  const auto pick = [&]<typename Value>(const std::vector<Value>& values, std::size_t per_splat = 1) {
    std::vector<Value> picked;
    if (values.empty()) return picked;
    picked.reserve(indices.size() * per_splat);
    for (const std::size_t index : indices) {
      for (std::size_t k = 0; k < per_splat; ++k) picked.push_back(values[index * per_splat + k]);
    }
    return picked;
  };
  return {pick(splats.means),
          pick(splats.sigmas),
          pick(splats.rotations),
          pick(splats.opacities),
          pick(splats.dc),
          splats.sh_degree,
          pick(splats.sh, splats.sh_per_splat())};
}

}  // namespace groundwork
