#pragma once

#include "blocks/window.h"
#include "surface/flatten.h"

namespace groundwork::collide {

// The surfaces of some windows. Their vertices on seams are pinned: at full resolution, and named.
struct Patchwork {
  Simplifiable surface;
  std::vector<SeamName> names;  // by pin, less 1
  std::vector<Plane> planes;    // by flat region

  void append(Patchwork other);
};

// Welds the vertices of one name, closes the slits where two sides disagree on a voxel, and simplifies along the seams.
Simplifiable sewn(Patchwork patchwork, float voxel_m, float band_m);

}  // namespace groundwork::collide
