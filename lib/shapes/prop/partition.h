#pragma once

#include "groundwork/core/progress.h"
#include "split.h"

namespace groundwork::shapes {

struct PartitionGoal {
  std::size_t max_pieces;
  float tolerance;
  bool primitives;  // a piece is good enough if a sphere or a capsule fits it, even where no hull does
};

// The extreme points of each of the pieces, which together hold all of the surface.
std::vector<std::vector<Vec3>> partition(const Search& search, const PartitionGoal& goal, const Progress& progress);

}  // namespace groundwork::shapes
