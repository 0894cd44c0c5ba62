#pragma once

#include <span>

#include "groundwork/chunks/chunk.h"

namespace groundwork::chunks {

inline constexpr int kDeepestBvh = 64;

using Corners = std::array<Vec3, 3>;

inline Corners corners_of(const Mesh& mesh, std::size_t triangle) {
  const Triangle& indices = mesh.triangles[triangle];
  return {mesh.vertices[indices[0]], mesh.vertices[indices[1]], mesh.vertices[indices[2]]};
}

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
