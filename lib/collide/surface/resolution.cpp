#include "surface/resolution.h"

#include "field/density_field.h"
#include "groundwork/core/components.h"
#include "groundwork/core/text.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {
constexpr int kFewestGrades = 3, kMostGrades = 8;

float smallest_voxel_m(Vec3 size_m, double area_m2) {
  const double volume_m3 = double{size_m.x} * size_m.y * size_m.z;
  return std::max({std::sqrt(area_m2 / kMostVoxels), std::cbrt(volume_m3 / kMostVoxels) / kBrickSide,
                   largest(size_m) / kLongestSideVoxels});
}

}  // namespace

float usual_tolerance_m(float voxel_m) { return kToleranceM * std::max(1.f, voxel_m / kCoarsestVoxelM); }

Resolution resolution_of_place(const CollisionSettings& settings, const WorkingFrame& frame, float cell_m,
                               double near_area_m2, bool is_cramped) {
  // A wide place saves time with larger voxels, as far as its splats are too large to show the difference.
  const float affordable_m =
      std::min(kVoxelSplatScales * frame.splat_scale_m, static_cast<float>(std::sqrt(near_area_m2 / kAmpleVoxels)));
  // In a cramped room, a thickened door frame or tap takes much of the space, and fine voxels cost little.
  const float cramped_m = std::floor(200 * kVoxelSplatScales * frame.splat_scale_m) / 200;
  const float finest_m = is_cramped ? std::clamp(cramped_m, kFinestVoxelM / 2, kFinestVoxelM) : kFinestVoxelM;
  const float usual_m =
      std::max({std::clamp(std::round(100 * affordable_m) / 100, finest_m, kCoarsestVoxelM),
                frame.splat_scale_m / kMostVoxelsPerSplatScale, 1.1f * smallest_voxel_m(frame.size_m, 0)});
  const float voxel_m = settings.voxel_m.value_or(usual_m);
  Resolution resolution{voxel_m, settings.tolerance_m.value_or(usual_tolerance_m(voxel_m)), kFewestGrades};
  while (resolution.voxel_of(resolution.grades - 1) < kFarVoxelCells * cell_m && resolution.grades < kMostGrades)
    ++resolution.grades;
  if (!settings.voxel_m) {
    const auto excess = static_cast<float>(near_area_m2 / (voxel_m * voxel_m) / kManyVoxels - 1);
    resolution.fewest_splats_per_m2 = std::clamp(excess, 0.f, 1.f) * kFewestSplatsPerVoxel / (voxel_m * voxel_m);
  }
  return resolution;
}

Resolution resolution_of_object(const CollisionSettings& settings, const WorkingFrame& frame) {
  const float longest_m = largest(frame.size_m);
  const float voxel_m = settings.voxel_m.value_or(std::clamp(
      kObjectVoxelSplatScales * frame.splat_scale_m, longest_m / kMostObjectVoxels, longest_m / kFewestObjectVoxels));
  return {voxel_m, settings.tolerance_m.value_or(kObjectToleranceVoxels * voxel_m)};
}

void require_room(Vec3 size_m, double area_m2, float voxel_m) {
  const float smallest_m = smallest_voxel_m(size_m, area_m2);
  if (voxel_m >= smallest_m) return;
  throw Error(ErrorKind::kResource, "voxels of " + to_text(voxel_m) + " m are too small for this scene: use at least " +
                                        to_fixed(smallest_m * 1.01 + 1e-4, 4) + " m, or smaller bounds");
}

}  // namespace groundwork::collide
