#pragma once

#include "groundwork/core/progress.h"
#include "split.h"

namespace groundwork::shapes {

struct PartitionGoal {
  std::size_t max_pieces;
  float tolerance;
  bool primitives;        // a piece is good enough if a sphere or a capsule fits it, even where no hull does
  bool in_haste = false;  // for thousands of pieces: many plain cuts, and no refining
  // If the price is set, pieces are joined beyond the tolerance, up to `loosest`, where a piece lowers the cost by
  // less.
  float price = 0, loosest = 0;
};

struct Part {
  Patches patches;
  std::vector<Vec3> extremes;  // the vertices of their hull
};

// Divides `surface`, which lies on the search's mesh, into nearly convex pieces.
std::vector<Part> partition(Patches surface, const Search& search, const PartitionGoal& goal, const Progress& progress);

}  // namespace groundwork::shapes
