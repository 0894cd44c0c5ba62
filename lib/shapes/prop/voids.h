#pragma once

#include "pieces/split.h"

namespace groundwork::shapes {

// Hulls of a surface's pieces can leave the middle of a thick body empty. This adds points of the inside to the
// pieces that can take them without bulging further than they do, or than `tolerance`.
void fill_voids(std::vector<std::vector<Vec3>>& pieces, float tolerance, const Search& search);

}  // namespace groundwork::shapes
