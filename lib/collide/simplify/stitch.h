#pragma once

#include "schedule/window.h"
#include "surface/flatten.h"

namespace groundwork::collide {

// The surfaces of some windows. Their vertices on seams are pinned: at full resolution, and named.
struct Unstitched {
  Simplifiable surface;
  std::vector<SeamName> names;  // by pin, less 1
  std::vector<Plane> planes;    // by flat region

  void append(Unstitched other);
};

// Welds the vertices of one name, closes the slits where two sides disagree on a voxel, and simplifies along the seams.
Simplifiable stitched(Unstitched unstitched, float voxel_m, float band_m);

}  // namespace groundwork::collide
