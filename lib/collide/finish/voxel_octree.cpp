#include "groundwork/collide/voxel_octree.h"

#include <openvdb/Types.h>
#include <openvdb/tree/Tree.h>

#include <map>

#include "groundwork/core/error.h"
#include "groundwork/geometry/grid.h"

namespace groundwork::collide {
namespace {

using Tree = openvdb::tree::Tree4<openvdb::ValueMask, 5, 4, 3>::Type;

constexpr int kBlockSide = 4, kMostDepth = 21;
constexpr std::uint32_t kSolid = 0xFF000000, kMostNodes = 1 << 24;
constexpr double kMostFaceVoxels = 2e8;

Error too_many_voxels() {
  return Error(ErrorKind::kResource, "the collision needs more voxels than the format holds; give a larger `voxel_m`")
      .about({"voxel_m"});
}

// Points half a voxel apart, in two layers, leave no gap that a ray or a capsule could pass.
void fill_behind(Vec3 a, Vec3 b, Vec3 c, openvdb::tree::ValueAccessor<Tree>& voxels) {
  const Vec3 normal = normalized(cross(b - a, c - a));
  const auto steps = [](Vec3 edge) { return static_cast<int>(2 * length(edge)) + 1; };
  const int rows = std::max(steps(b - a), steps(c - a));
  for (int row = 0; row <= rows; ++row) {
    const float share = static_cast<float>(row) / static_cast<float>(rows);
    const Vec3 start = a + (b - a) * share, across = (c - b) * share;
    for (int i = 0, count = steps(across); i <= count; ++i) {
      for (const float depth : {0.5f, 1.f}) {
        const Coord voxel =
            floor_int(start + across * (static_cast<float>(i) / static_cast<float>(count)) - normal * depth);
        voxels.setValueOn({voxel.x, voxel.y, voxel.z});
      }
    }
  }
}

// The octants on the way from the root, three bits each, so that sorting gives the order of the file.
std::uint64_t path_to(const openvdb::Coord& block) {
  std::uint64_t path = 0;
  for (int bit = 0; bit < kMostDepth; ++bit) {
    for (int axis = 0; axis < 3; ++axis) path |= std::uint64_t{(block[axis] >> bit & 1) != 0} << (3 * bit + axis);
  }
  return path;
}

// By path: a block's 64 voxels, or for a node above them its eight children.
using Level = std::map<std::uint64_t, std::uint64_t>;

Level blocks_of(const Tree& tree) {
  Level blocks;
  for (auto leaf = tree.cbeginLeaf(); leaf; ++leaf) {
    std::array<std::uint64_t, 8> bits{};
    for (auto voxel = leaf->cbeginValueOn(); voxel; ++voxel) {
      const openvdb::Coord at = voxel.getCoord();
      const int octant = (at.x() >> 2 & 1) | (at.y() >> 1 & 2) | (at.z() & 4);
      bits[octant] |= std::uint64_t{1} << (16 * (at.z() & 3) + 4 * (at.y() & 3) + (at.x() & 3));
    }
    for (std::uint64_t octant = 0, first = path_to(leaf->origin() >> 2); octant < 8; ++octant) {
      if (bits[octant] != 0) blocks[first + octant] = bits[octant];
    }
  }
  return blocks;
}

}  // namespace

VoxelOctree voxel_octree_of(const Mesh& mesh, float voxel_m) {
  const float block_m = kBlockSide * voxel_m;
  const Box box = bounds(mesh);
  if (surface_area(mesh) / voxel_m / voxel_m > kMostFaceVoxels || length(box.size()) / block_m > 1 << (kMostDepth - 1))
    throw too_many_voxels();
  VoxelOctree octree;
  const Vec3 low = box.min - all_axes(block_m);
  const Coord blocks = floor_int(box.size() / block_m) + Coord{3, 3, 3};
  octree.grid_bounds = {low, low + to_vec3(blocks) * block_m};

  Tree tree;
  openvdb::tree::ValueAccessor<Tree> voxels(tree);
  const auto in_voxels = [&](std::uint32_t vertex) { return (mesh.vertices[vertex] - low) / voxel_m; };
  for (const auto& [a, b, c] : mesh.triangles) fill_behind(in_voxels(a), in_voxels(b), in_voxels(c), voxels);

  std::vector<Level> levels{blocks_of(tree)};
  for (; 1 << octree.depth < std::max({blocks.x, blocks.y, blocks.z}); ++octree.depth) {
    Level parents;
    for (const auto& [path, bits] : levels.back()) parents[path >> 3] |= 1u << (path & 7);
    octree.interior_nodes += parents.size();
    levels.push_back(std::move(parents));
  }
  if (octree.interior_nodes + levels.front().size() >= kMostNodes) throw too_many_voxels();
  std::uint32_t next_child = 1;
  for (int level = octree.depth; level > 0; --level) {
    for (const auto& [path, children] : levels[level]) {
      octree.nodes.push_back(static_cast<std::uint32_t>(children) << 24 | next_child);
      next_child += std::popcount(children);
    }
  }
  for (const auto& [path, bits] : levels.front()) {
    const bool is_solid = ~bits == 0;
    octree.nodes.push_back(is_solid ? kSolid : octree.leaf_data.size() / 2);
    if (!is_solid)
      octree.leaf_data.insert(octree.leaf_data.end(),
                              {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)});
  }
  return octree;
}

}  // namespace groundwork::collide
