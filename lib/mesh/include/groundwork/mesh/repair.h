#pragma once

#include <cstddef>

#include "groundwork/mesh/mesh.h"

namespace groundwork {

// Merges vertices that have exactly the same position, and keeps the order of the first of each.
void weld_vertices(Mesh& mesh);

// Whether its area is zero, in float or in double arithmetic.
bool is_degenerate(const Mesh& mesh, const Triangle& triangle);

// Returns how many went. Their vertices stay.
std::size_t remove_degenerate_triangles(Mesh& mesh);

struct MeshDefects {
  std::size_t degenerate_triangles = 0;
  std::size_t duplicate_triangles = 0;  // further copies of a triangle, facing either way
  std::size_t boundary_edges = 0;       // of one triangle
  std::size_t non_manifold_edges = 0;   // of more than two
  std::size_t flipped_edges = 0;        // of two that disagree on which side is free space

  friend bool operator==(const MeshDefects&, const MeshDefects&) = default;
};

// Vertices with the same position count as one.
MeshDefects count_defects(Mesh mesh);

}  // namespace groundwork
