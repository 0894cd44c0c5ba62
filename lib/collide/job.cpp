#include "job.h"

#include "groundwork/core/components.h"
#include "groundwork/core/text.h"

namespace groundwork::collide {

void validate(const CollisionSettings& settings) {
  if (settings.voxel_m) require_range("the voxel size", *settings.voxel_m, 1e-6, 100);
  if (settings.tolerance_m) require_range("the tolerance", *settings.tolerance_m, 0, 100);
  if (settings.max_triangles) require_range("the most triangles", *settings.max_triangles, 1, 1e19);
}

float smallest_voxel_m(Vec3 size_m, double area_m2) {
  constexpr double kMostSurfaceVoxels = 2e7, kMostBricks = 2e7;  // about 6 GB
  const double volume_m3 = double{size_m.x} * size_m.y * size_m.z;
  const float longest_m = largest(size_m);
  // The last keeps a fiftieth of a voxel within single precision.
  return std::max(
      {std::sqrt(area_m2 / kMostSurfaceVoxels), std::cbrt(volume_m3 / kMostBricks) / kBrickSide, longest_m / 30'000.0});
}

void require_room(Vec3 size_m, double area_m2, float voxel_m) {
  const float smallest_m = smallest_voxel_m(size_m, area_m2);
  if (voxel_m >= smallest_m) return;
  throw Error(ErrorKind::kResource, "voxels of " + to_text(voxel_m) + " m are too small for this scene: use at least " +
                                        to_fixed(smallest_m * 1.01 + 1e-4, 4) + " m, or smaller bounds");
}

}  // namespace groundwork::collide
