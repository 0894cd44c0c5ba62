#pragma once

#include <span>

#include "groundwork/chunks/chunk.h"
#include "groundwork/mesh/corners.h"

namespace groundwork::chunks {

inline constexpr int kDeepestBvh = 64;

inline Box box_of(const Corners& corners) {
  return {min(min(corners[0], corners[1]), corners[2]), max(max(corners[0], corners[1]), corners[2])};
}

// Of the triangles, whose indices must be in range.
Box box_of_leaf(const Mesh& mesh, const BvhNode& leaf);

// Makes chunks of some of the triangles that it is given. It keeps its buffers, since chunks may be tiny and many.
class ChunkBuilder {
 public:
  explicit ChunkBuilder(std::span<const Corners> triangles) : triangles_(triangles) {}

  Chunk chunk_of(GridCell cell, std::span<const std::uint32_t> members);

 private:
  struct Item {
    Vec3 centre;
    std::uint32_t triangle;
  };

  Box add_leaf(std::span<const Item> items);
  Box add_node(std::span<Item> items, int depth);

  std::span<const Corners> triangles_;
  std::vector<Item> items_;
  Chunk chunk_;
};

struct BvhCheck {
  std::string fault;  // empty if the nodes are a tree whose boxes hold every triangle once
  int depth = 0;
};

BvhCheck check_bvh(const Chunk& chunk);

}  // namespace groundwork::chunks
