// The squares that a scene is laid out in, and how they are parted into sectors and tiles.
#pragma once

#include <functional>
#include <optional>

#include "groundwork/geometry/grid.h"

namespace groundwork::collide {

// Squares of the ground plan: from `low` up to, but without, `end`. The outermost rectangles have no outer sides.
struct Rect {
  static constexpr int kNoSide = 1 << 29;

  std::array<int, 2> low{-kNoSide, -kNoSide}, end{kNoSide, kNoSide};

  bool holds(std::array<int, 2> at, int margin = 0) const {
    return at[0] >= low[0] - margin && at[0] < end[0] + margin && at[1] >= low[1] - margin && at[1] < end[1] + margin;
  }
  friend bool operator==(const Rect&, const Rect&) = default;
};

// The lattices of cells and of voxels start at the origin of the scene's frame, and all repeat after one period. A
// sector works in a frame of its own, a whole number of periods from there, so that its coordinates stay small.
struct Lattice {
  static constexpr int kCellsPerSquare = 16, kSquaresPerPeriod = 6;

  float cell_m = 0;  // of the survey

  float square_m() const { return kCellsPerSquare * cell_m; }
  double period_m() const { return double{square_m()} * kSquaresPerPeriod; }
  // The nearest size that fills a period with whole voxels of each grade, and with whole leaves of all but the last.
  float fitting_voxel_m(float voxel_m, int grades) const {
    const double count = period_m() / voxel_m;
    long step = 8L << (grades - 2);
    while (step > 1 && step > count / 2) step /= 2;
    return static_cast<float>(period_m() / (std::max(1L, std::lround(count / step)) * step));
  }
  // From the frame that starts at `origin`, in periods, to the scene's.
  Transform to_scene(Coord origin) const {
    Transform shift;
    shift.rows[0][3] = origin.x * period_m();
    shift.rows[1][3] = origin.y * period_m();
    shift.rows[2][3] = origin.z * period_m();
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
  // The square under a point of that frame.
  std::array<int, 2> square_at(Vec3 point, Coord origin) const {
    const Coord at = floor_int(point / square_m()) + origin * kSquaresPerPeriod;
    return {at.x, at.y};
  }
};

// What lies over one square.
struct Square {
  std::array<int, 2> at{};
  double splats = 0;
  double bytes = 0;  // of the stage that is being laid out
  Box reach;         // of its splats
};

// A rectangle, and the squares in it and in its halo.
struct Area {
  Rect rect;
  std::vector<Square> squares;

  double sum(double Square::*part) const;
  // Without the halo.
  double own_sum(double Square::*part) const;
};

// Those of `squares` that lie within `halo` of the rectangle.
Area area_of(const Rect& rect, int halo, const std::vector<Square>& squares);

// Halves an area, and then its halves, while they are too large and span at least `least_side` squares. Each cut runs
// across the longer side: in a gap that the halos can't span if there is one, or else where there is least to cut near
// the middle.
std::vector<Area> partition(Area area, int halo, int least_side, const std::function<bool(const Area&)>& is_too_large);

}  // namespace groundwork::collide
