#pragma once

#include "simplify/simplify.h"

namespace groundwork::collide {

// The edge of the scene's lattice that marching cubes put a vertex on. Both sides of a seam give it the same name.
using SeamName = std::array<int, 4>;  // its voxel; then its axis, plus 3 times its grade

// The surfaces of some tiles. Their vertices on seams are pinned: at full resolution, and named.
struct Unstitched {
  Simplifiable surface;
  std::vector<SeamName> names;  // by pin, less 1

  void append(Unstitched other);
};

// Welds the vertices of one name, and closes the slits where two sides disagree on a voxel.
Simplifiable stitched(Unstitched unstitched);

}  // namespace groundwork::collide
