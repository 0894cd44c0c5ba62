#pragma once

#include "groundwork/core/groups.h"
#include "groundwork/core/lists.h"
#include "groundwork/mesh/mesh.h"

namespace groundwork {

using Corners = std::array<Vec3, 3>;

inline Corners corners_of(const Mesh& mesh, std::size_t triangle) {
  const auto [a, b, c] = mesh.triangles[triangle];
  return {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]};
}

inline Box box_around(std::span<const Vec3> points) {
  Box box;
  for (const Vec3 point : points) box.grow(point);
  return box;
}

// The largest dot(point, direction).
inline float support_of(std::span<const Vec3> points, Vec3 direction) {
  float farthest = -kInfinity;
  for (const Vec3 point : points) farthest = std::max(farthest, dot(point, direction));
  return farthest;
}

// By vertex.
inline Groups triangles_around(const Mesh& mesh) {
  return Groups(mesh.vertices.size(), [&](const auto& add) {
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
      for (const std::uint32_t vertex : mesh.triangles[i]) add(vertex, i);
    }
  });
}

}  // namespace groundwork
