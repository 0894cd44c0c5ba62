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

Chunk chunk_of(GridCell cell, std::span<const Corners> triangles);

struct BvhCheck {
  std::string fault;  // empty if the nodes are a tree whose boxes hold every triangle once
  int depth = 0;
};

BvhCheck check_bvh(const Chunk& chunk);

}  // namespace groundwork::chunks
