#pragma once

#include <optional>
#include <span>

#include "schedule/grid.h"

namespace groundwork::collide {

// What lies over one square of the ground plan.
struct Square {
  std::array<int, 2> at{};
  double splats = 0;
  double bytes = 0;  // of the stage that is being laid out
  Box reach;         // of its splats, in the upright scene
};

// A rectangle, and the squares in it and in its margin.
struct Region {
  Rect rect;
  std::vector<Square> squares;

  double sum(double Square::*part) const;
};

// Cuts across the longer side: in a gap that the margins can't span if there is one, or else where there is least to
// cut near the middle. Gives nothing if the squares in the rectangle span fewer than `least_side`.
std::optional<std::array<Region, 2>> bisect(const Region& region, int margin, int least_side);

}  // namespace groundwork::collide
