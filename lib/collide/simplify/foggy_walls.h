#pragma once

#include "simplify/simplifiable.h"

namespace groundwork::collide {

struct FoggyWalls {
  std::vector<Plane> planes;               // plumb or level, but for floors, which keep their slope
  std::vector<std::uint32_t> of_triangle;  // or kNoRegion
};

// The walls and ceilings whose front is mostly a bank of fog, and the hazy floors and ceilings of their rooms. Z is up.
FoggyWalls find_foggy_walls(const Simplifiable& surface);

}  // namespace groundwork::collide
