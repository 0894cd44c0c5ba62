#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "groundwork/mesh/mesh.h"

// Collision cut along a 2D grid. Everything in this module is Z-up and in metres.
namespace groundwork {

inline constexpr float kDefaultCellM = 30;

struct GridCell {
  std::uint32_t x = 0, y = 0;

  // Row by row.
  friend constexpr std::strong_ordering operator<=>(GridCell a, GridCell b) {
    return a.y != b.y ? a.y <=> b.y : a.x <=> b.x;
  }
  friend constexpr bool operator==(GridCell, GridCell) = default;
};

// "cell (3, 4)".
std::string name_of(GridCell cell);

// Cell (0, 0) starts at the bounds' lowest corner. An `axis` is 0 for X or 1 for Y.
struct ChunkGrid {
  Box bounds;
  std::array<float, 2> cell_m{kDefaultCellM, kDefaultCellM};

  // Where the cells of this index start, and those before them end.
  float border(int axis, std::int64_t index) const {
    return static_cast<float>(bounds.min[axis] + static_cast<double>(index) * cell_m[axis]);
  }
  // The last index whose border is not past `coordinate`, and 0 before the grid. It stops at 2^30.
  std::uint32_t index_at(int axis, double coordinate) const;
  // How many cells cover the bounds; at least 1.
  std::uint32_t count(int axis) const;
  // As high as the bounds.
  Box box_of(GridCell cell) const;

  friend bool operator==(const ChunkGrid& a, const ChunkGrid& b) {
    return a.bounds.min == b.bounds.min && a.bounds.max == b.bounds.max && a.cell_m == b.cell_m;
  }
};

// As an .lci stores it: in preorder, so that a left child follows its parent.
struct BvhNode {
  static constexpr std::uint16_t kLeaf = 0xFFFF;
  static constexpr std::uint32_t kWords = 8;

  Box box;
  std::uint32_t link = 0;           // a leaf's first triangle, or else the right child's index times kWords
  std::uint16_t count_or_axis = 0;  // a leaf's triangles, or else the axis of the split
  std::uint16_t flag = 0;

  bool is_leaf() const { return flag == kLeaf; }
  std::uint32_t right_child() const { return link / kWords; }
};

struct Chunk {
  GridCell cell;
  Mesh mesh;
  std::vector<BvhNode> bvh;  // at most 64 deep; empty only if the mesh is

  std::size_t bytes() const {
    return mesh.vertices.size() * sizeof(Vec3) + mesh.triangles.size() * sizeof(Triangle) +
           bvh.size() * sizeof(BvhNode);
  }
};

// Builds the BVH, puts the triangles in its order, and welds the vertices in the order of their first use.
Chunk make_chunk(GridCell cell, const Mesh& mesh);

struct ChunkSet {
  ChunkGrid grid;
  std::vector<Chunk> chunks;  // each cell at most once
};

}  // namespace groundwork
