#pragma once

#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

// Solid voxels as the SuperSplat viewer stores them: an octree, breadth first, whose leaves are 4 x 4 x 4 voxels.
struct VoxelOctree {
  Box grid_bounds;
  int depth = 0;
  std::size_t interior_nodes = 0;
  std::vector<std::uint32_t> nodes, leaf_data;
};

// A shell of voxels just behind the triangles, so that its face lies on them to within half a voxel. Throws kResource
// for more than the format holds.
VoxelOctree voxel_octree_of(const Mesh& mesh, float voxel_m);

}  // namespace groundwork::collide
