#pragma once

#include "surface/flatten.h"

namespace groundwork::collide {

// The edge of the scene's lattice that marching cubes put a vertex on. Both sides of a seam give it the same name.
using SeamName = std::array<int, 4>;  // its voxel; then its axis, plus 3 in the far tier

// The surfaces of some tiles. Their vertices on seams are pinned: at full resolution, and named.
struct Unstitched {
  Simplifiable surface;
  std::vector<SeamName> names;  // by pin, less 1
  std::vector<Plane> planes;    // by flat region

  void append(Unstitched other);
};

// Welds the vertices of one name, closes the slits where two sides disagree on a voxel, and simplifies along the seams.
Simplifiable stitched(Unstitched unstitched, float voxel_m, float band_m);

}  // namespace groundwork::collide
