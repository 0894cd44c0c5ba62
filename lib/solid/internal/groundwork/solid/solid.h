// Geometry that needs exact predicates, from CGAL. Each function throws kBadInput for a vertex that is not finite.
#pragma once

#include <span>

#include "groundwork/mesh/mesh.h"

namespace groundwork::solid {

// The pairs of triangles that meet anywhere but in a corner or an edge that both have. Corners are compared by
// position, so the mesh need not be welded or manifold. Triangles without area are passed over.
// Each pair has its lower index first, and the pairs are sorted.
std::vector<std::array<std::uint32_t, 2>> self_intersections(const Mesh& mesh);

// The indices of a closed loop's vertices, running either way, without the first one again.
using Ring = std::vector<std::uint32_t>;

// The constrained Delaunay triangulation of what lies inside an odd number of the rings, seen along `normal`.
// It adds no vertex, and its triangles face `normal`. Rings may touch at points; if they cross or
// share an edge, it throws kBadInput.
std::vector<Triangle> triangulate_polygon(std::span<const Vec3> vertices, std::span<const Ring> rings, Vec3 normal);

// Lengths are in the mesh's unit, and above 0.
struct WrapSettings {
  float alpha = 0;   // the wrap enters only openings that a ball of this radius fits through
  float offset = 0;  // how far its vertices stand off the mesh
};

// A closed, manifold surface that faces outward and encloses all of the mesh, which may be any soup of triangles.
Mesh alpha_wrap(const Mesh& mesh, const WrapSettings& settings);

}  // namespace groundwork::solid
