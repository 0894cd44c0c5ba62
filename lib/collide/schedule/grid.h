#pragma once

#include <array>

#include "groundwork/geometry/grid.h"

namespace groundwork::collide {

inline constexpr float kSmallestBlockVoxelM = 0.01f;

// Squares of the ground plan: from `low` up to, but without, `end`. The outermost blocks have no outer sides.
struct Rect {
  static constexpr int kNoSide = 1 << 29;

  std::array<int, 2> low{-kNoSide, -kNoSide}, end{kNoSide, kNoSide};

  bool holds(std::array<int, 2> at, int margin = 0) const {
    return at[0] >= low[0] - margin && at[0] < end[0] + margin && at[1] >= low[1] - margin && at[1] < end[1] + margin;
  }
};

// The lattices that all blocks share. They start at the bottom of the upright scene, under its origin, and all repeat
// after one period. A block works in a frame of its own, a whole number of periods from there, so that its coordinates
// stay small.
struct SharedGrid {
  static constexpr int kCellsPerSquare = 16, kSquaresPerPeriod = 6;

  float cell_m = 0;  // of the survey
  float bottom_m = 0;

  float square_m() const { return kCellsPerSquare * cell_m; }
  double period_m() const { return double{square_m()} * kSquaresPerPeriod; }
  int voxels_per_period(float voxel_m) const {
    return std::max(1, static_cast<int>(std::lround(period_m() / voxel_m)));
  }
  // The nearest size that fills a period: with whole leaves too, unless it is coarse.
  float fitting_voxel_m(float voxel_m) const {
    const int count = voxels_per_period(voxel_m);
    return static_cast<float>(period_m() / (count < 96 ? count : (count + 4) / 8 * 8));
  }

  // From the upright scene to the frame that starts at `origin`, in periods.
  Transform shift_to(Coord origin) const {
    Transform shift;
    shift.rows[0][3] = -origin.x * period_m();
    shift.rows[1][3] = -origin.y * period_m();
    shift.rows[2][3] = -origin.z * period_m() - bottom_m;
    return shift;
  }
  // In that frame, and endless in height.
  Box box_of(const Rect& rect, Coord origin = {}) const {
    const auto corner = [&](std::array<int, 2> at, float z) {
      return Vec3{(at[0] - origin.x * kSquaresPerPeriod) * square_m(),
                  (at[1] - origin.y * kSquaresPerPeriod) * square_m(), z};
    };
    return {corner(rect.low, -1e9f), corner(rect.end, 1e9f)};
  }
};

}  // namespace groundwork::collide
