#pragma once

#include <span>

#include "groundwork/mesh/mesh.h"
#include "simplify/vertex_quadric.h"
#include "surface/rings.h"

namespace groundwork::collide {

// A mesh on its way to fewer triangles. Each vertex remembers the planes of all that it stands for.
struct Simplifiable {
  Mesh mesh;
  std::vector<VertexQuadric> quadrics;

  void move(std::size_t vertex, Vec3 offset) {
    mesh.vertices[vertex] += offset;
    quadrics[vertex].move_by(offset);
  }
  void append(const Simplifiable& other);
};

// Collapses edges, cheapest first, moving vertices to where they fit best, until each would stray past the tolerance.
// The spans go with the vertices, and `regions` and `pins` may be empty; `edge_m` is about the length of an edge.
// A manifold stays one.
Simplifiable simplified(Mesh mesh, const Rings& rings, std::span<const Vec3> normals,
                        std::span<const float> tolerances_m, float edge_m, std::span<const std::uint32_t> regions = {},
                        std::span<const std::uint32_t> pins = {});

// Goes on with the vertices that are not `locked`, up to their tolerances.
void simplify_unlocked(Simplifiable& surface, const std::vector<bool>& locked, float edge_m);

// Goes on from `slack` times the tolerances to ever more, and drops the smallest parts if that stalls, until `most`
// triangles or fewer are left. Returns the slack that it took.
float simplify_to_count(Simplifiable& surface, std::size_t most, float slack);

}  // namespace groundwork::collide
