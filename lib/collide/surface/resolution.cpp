#include "surface/resolution.h"

#include "field/density_field.h"
#include "groundwork/core/components.h"
#include "groundwork/core/text.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

float smallest_voxel_m(Vec3 size_m, double area_m2) {
  const double volume_m3 = double{size_m.x} * size_m.y * size_m.z;
  return std::max({std::sqrt(area_m2 / kMostVoxels), std::cbrt(volume_m3 / kMostVoxels) / kBrickSide,
                   largest(size_m) / kLongestSideVoxels});
}

}  // namespace

Resolution resolution_of_place(const CollisionSettings& settings, const WorkingFrame& frame, float cell_m,
                               double near_area_m2, float floor_m2) {
  // A wide place saves time with larger voxels, as far as its splats are too large to show the difference.
  const float affordable_m =
      std::min(kVoxelSplatScales * frame.splat_scale_m, static_cast<float>(std::sqrt(near_area_m2 / kAmpleVoxels)));
  // In a cramped room, a thickened door frame or tap takes much of the space, and fine voxels cost little.
  const float cramped_m = std::max(kVoxelSplatScales * frame.splat_scale_m, kFinestVoxelM * floor_m2 / kRoomyFloorM2);
  const float finest_m = std::clamp(std::floor(200 * cramped_m) / 200, kFinestVoxelM / 2, kFinestVoxelM);
  const float usual_m =
      std::max({std::clamp(std::round(100 * affordable_m) / 100, finest_m, kCoarsestVoxelM),
                frame.splat_scale_m / kMostVoxelsPerSplatScale, 1.1f * smallest_voxel_m(frame.size_m, 0)});
  const float voxel_m = settings.voxel_m.value_or(usual_m);
  return {voxel_m, std::max(kFarVoxelCells * cell_m, kLeastFarVoxels * voxel_m),
          settings.tolerance_m.value_or(kToleranceM * std::max(1.f, voxel_m / kCoarsestVoxelM))};
}

Resolution resolution_of_object(const CollisionSettings& settings, const WorkingFrame& frame) {
  const float longest_m = largest(frame.size_m);
  const float voxel_m = settings.voxel_m.value_or(std::clamp(
      kObjectVoxelSplatScales * frame.splat_scale_m, longest_m / kMostObjectVoxels, longest_m / kFewestObjectVoxels));
  return {voxel_m, 0, settings.tolerance_m.value_or(kObjectToleranceVoxels * voxel_m)};
}

void require_room(Vec3 size_m, double area_m2, float voxel_m) {
  const float smallest_m = smallest_voxel_m(size_m, area_m2);
  if (voxel_m >= smallest_m) return;
  throw Error(ErrorKind::kResource, "voxels of " + to_text(voxel_m) + " m are too small for this scene: use at least " +
                                        to_fixed(smallest_m * 1.01 + 1e-4, 4) + " m, or smaller bounds");
}

}  // namespace groundwork::collide
