#pragma once

#include <array>
#include <cstdint>

#include "groundwork/geometry/grid.h"

namespace groundwork::collide {

// Corner c of a cube lies at (c / 4, c / 2 % 2, c % 2).
constexpr Coord cube_corner(int corner) { return {corner >> 2, corner >> 1 & 1, corner & 1}; }

// An edge is named 8 * axis + its lower corner.
constexpr int edge_axis(int edge) { return edge >> 3; }
constexpr int edge_corner(int edge) { return edge & 7; }

struct CubeCase {
  int triangle_count = 0;
  std::array<std::array<std::uint8_t, 3>, 10> triangles{};  // edges, counter-clockwise seen from the empty corners
};

// The marching-cubes table, by the mask of solid corners. Two solid corners across a face count as joined, which
// keeps thin slanted walls whole, and the surface is a manifold.
const std::array<CubeCase, 256>& cube_cases();

}  // namespace groundwork::collide
