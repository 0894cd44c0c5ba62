// What the stages take at their peaks, in bytes: measured on real scans, and rounded up.
#pragma once

#include "groundwork/geometry/vectors.h"

namespace groundwork::collide::memory {

inline constexpr double kProgram = 90e6;
inline constexpr double kPerHeldSplat = 190;  // in a whole scene: as read, as a Gaussian, and in bins
inline constexpr double kPerGaussian = 110;   // in a window
inline constexpr double kPerSpan = 50;
inline constexpr double kPerFullCube = 50e3, kPerSplatInCube = 4e3;  // of the survey's field and spans

// The survey's dense grids. About half of them outlive it.
inline double of_grids(Vec3 size_m, float cell_m) {
  return double{size_m.x} * size_m.y * (size_m.z / cell_m + 96) / (cell_m * cell_m);
}

inline double of_surface(double near_area_m2, float voxel_m) { return 420 * near_area_m2 / (voxel_m * voxel_m); }

}  // namespace groundwork::collide::memory
