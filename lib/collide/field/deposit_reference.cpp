#include "field/deposit.h"
#include "field/footprint.h"

namespace groundwork::collide {

void deposit_reference(std::span<const Gaussian> gaussians, DensityField& field) {
  const Coord voxels = field.bricks() * kBrickSide;
  const auto for_each_within = [](float centre, float precision, float used, int count, const auto& visit) {
    const float reach = std::sqrt(std::max(0.f, (kCutOffSigmas * kCutOffSigmas - used) / precision));
    for (int i = std::max(0, ceil_int(centre - reach)); i <= std::min(count - 1, floor_int(centre + reach)); ++i) {
      visit(i, used + (i - centre) * (i - centre) * precision);
    }
  };
  for (const Gaussian& gaussian : gaussians) {
    const Footprint f = footprint_of(gaussian, field.voxel_m());
    for_each_within(f.centre.z, f.per_z, 0, voxels.z, [&](int z, float used_by_z) {
      const float dz = z - f.centre.z;
      for_each_within(f.centre.y + f.y_per_z * dz, f.per_y, used_by_z, voxels.y, [&](int y, float used_by_yz) {
        const float row_centre = f.centre.x + f.x_per_z * dz + f.x_per_y * (y - f.centre.y);
        for_each_within(row_centre, f.per_x, used_by_yz, voxels.x, [&](int x, float distance_squared) {
          const Coord voxel{x, y, z};
          field.touch_leaf(voxel >> 3)[kLeafVoxels.index(voxel & 7)] += f.peak * std::exp(-0.5f * distance_squared);
        });
      });
    });
  }
}

}  // namespace groundwork::collide
