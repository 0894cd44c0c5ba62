#include "field/deposit.h"
#include "field/footprint.h"

namespace groundwork::collide {

void deposit_reference(std::span<const Gaussian> gaussians, DensityField& field) {
  const Coord voxels = field.bricks() * kBrickSide;
  const auto for_each_within = [](float centre, float variance, float used, int count, const auto& visit) {
    const float reach = std::sqrt(std::max(0.f, (kCutOffSigmas * kCutOffSigmas - used) * variance));
    for (int i = std::max(0, ceil_int(centre - reach)); i <= std::min(count - 1, floor_int(centre + reach)); ++i) {
      visit(i, used + (i - centre) * (i - centre) / variance);
    }
  };
  for (const Gaussian& gaussian : gaussians) {
    const Footprint f = footprint_of(gaussian, field.voxel_m());
    for_each_within(f.centre.x, f.var_x, 0, voxels.x, [&](int x, float used_by_x) {
      const float dx = x - f.centre.x;
      for_each_within(f.centre.y + f.y_per_x * dx, f.var_y, used_by_x, voxels.y, [&](int y, float used_by_xy) {
        const float row_centre = f.centre.z + f.z_per_x * dx + f.z_per_y * (y - f.centre.y);
        float* leaf = nullptr;
        for_each_within(row_centre, f.var_z, used_by_xy, voxels.z, [&](int z, float distance_squared) {
          const Coord voxel{x, y, z};
          if (leaf == nullptr || z % kLeafSide == 0) leaf = field.touch_leaf(voxel >> 3);
          leaf[kLeafVoxels.index(voxel & 7)] += f.peak * std::exp(-0.5f * distance_squared);
        });
      });
    });
  }
}

}  // namespace groundwork::collide
