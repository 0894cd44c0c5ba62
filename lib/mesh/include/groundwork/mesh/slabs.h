#pragma once

#include <vector>

#include "groundwork/mesh/mesh.h"

namespace groundwork {

struct Slabs {
  std::vector<Mesh> pieces;  // closed, convex and facing outward
  // How far a slab stands before its triangles: the mean by area, and the most.
  float mean_offset_m = 0, worst_offset_m = 0;
};

// Covers a surface with flat convex slabs, for engines that import only convex collision. Every triangle lies in
// a slab, so nothing leaks; but where `most_pieces` are too few, slabs stand proud and bridge gaps.
Slabs cover_with_slabs(const Mesh& mesh, std::size_t most_pieces, double metres_per_unit = 1);

}  // namespace groundwork
