#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "groundwork/geometry/vectors.h"

namespace groundwork {

// Indices of vertices, counter-clockwise seen from free space.
using Triangle = std::array<std::uint32_t, 3>;

struct Mesh {
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;

  friend bool operator==(const Mesh&, const Mesh&) = default;
};

// The triangle's normal, with a length of twice its area.
inline Vec3 area_normal(const Mesh& mesh, const Triangle& triangle) {
  const Vec3 corner = mesh.vertices[triangle[0]];
  return cross(mesh.vertices[triangle[1]] - corner, mesh.vertices[triangle[2]] - corner);
}

Box bounds(const Mesh& mesh);
double surface_area(const Mesh& mesh);

// A mirroring transform also reverses the triangles, so that they still face free space.
Mesh transformed(Mesh mesh, const Transform& transform);

void append(Mesh& mesh, const Mesh& other);

// Keeps the order of the vertices that stay.
void remove_unused_vertices(Mesh& mesh);

}  // namespace groundwork
