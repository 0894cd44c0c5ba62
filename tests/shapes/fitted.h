// Props to fit, and independent measures of the result.
#pragma once

#include <numbers>

#include "groundwork/core/random.h"
#include "groundwork/mesh/repair.h"
#include "groundwork/rays/distance.h"
#include "groundwork/rays/tracers.h"
#include "groundwork/shapes/fit.h"
#include "support/support.h"

namespace groundwork::test {

inline Mesh cuboid(Vec3 centre, Vec3 size) { return mesh_of(BoxShape{centre, size, {}}); }

// Turns an outline of (radius, height) about +z.
inline Mesh lathe(const std::vector<std::array<float, 2>>& outline, std::uint32_t segments = 32) {
  Mesh mesh;
  for (std::uint32_t row = 0; row < outline.size(); ++row) {
    for (std::uint32_t i = 0; i < segments; ++i) {
      const float angle = 2 * std::numbers::pi_v<float> * i / segments;
      mesh.vertices.push_back({outline[row][0] * std::cos(angle), outline[row][0] * std::sin(angle), outline[row][1]});
      if (row == 0) continue;
      const std::uint32_t here = row * segments + i, next = row * segments + (i + 1) % segments;
      mesh.triangles.push_back({here - segments, next - segments, next});
      mesh.triangles.push_back({here - segments, next, here});
    }
  }
  return mesh;
}

inline Transform random_pose(Random& random) {
  const Vec3 x = random.direction(), y = perpendicular(x);
  return make_transform(random.direction() * 3, quat_from_axes({x, y, cross(x, y)}));
}

inline Mesh mesh_of_all(const FittedShapes& fitted) {
  Mesh all;
  for (const Shape& shape : fitted.shapes) append(all, mesh_of(shape.geometry, kNoHullLimits));
  return all;
}

inline std::string kinds_of(const FittedShapes& fitted) {
  std::string kinds;
  for (const Shape& shape : fitted.shapes) kinds.append(kinds.empty() ? "" : " ").append(kind_name(shape.geometry));
  return kinds;
}

inline double volume_of(const Mesh& mesh) {
  double volume = 0;
  for (const Triangle& t : mesh.triangles)
    volume += dot(mesh.vertices[t[0]] - mesh.vertices[0], area_normal(mesh, t)) / 6.0;
  return volume;
}

// How far the farthest vertex of `mesh` sticks out of the shapes.
inline float worst_uncovered(const Mesh& mesh, const FittedShapes& fitted) {
  std::vector<float> gaps(mesh.vertices.size(), kInfinity);
  for (const Shape& shape : fitted.shapes) {
    const HullShape hull = make_hull(mesh_of(shape.geometry, kNoHullLimits).vertices).value();
    for (std::size_t v = 0; v < gaps.size(); ++v) {
      float height = 0;
      for (const HullPlane& plane : hull.planes)
        height = std::max(height, dot(plane.normal, mesh.vertices[v]) - plane.offset);
      gaps[v] = std::min(gaps[v], height);
    }
  }
  return *std::max_element(gaps.begin(), gaps.end());
}

inline void expect_valid(const FittedShapes& fitted, const ShapeSettings& settings) {
  EXPECT_GE(fitted.shapes.size(), 1);
  EXPECT_LE(fitted.shapes.size(), settings.max_shapes.value_or(1000));
  EXPECT_TRUE(std::isfinite(fitted.mean_error_m) && std::isfinite(fitted.worst_error_m));
  for (const Shape& shape : fitted.shapes) {
    EXPECT_GT(volume_of(mesh_of(shape.geometry)), 0);
    if (const auto* hull = std::get_if<HullShape>(&shape.geometry)) {
      EXPECT_LE(hull->mesh.vertices.size(), settings.hull.max_vertices);
      EXPECT_LE(hull->planes.size(), settings.hull.max_planes);
      EXPECT_EQ(count_defects(hull->mesh), MeshDefects{});
    }
  }
}

inline ShapeSettings settings_of(ShapeKind kind, std::optional<std::size_t> max_shapes = {},
                                 std::optional<float> tolerance_m = {}) {
  return {kind, tolerance_m, max_shapes, {}, {}};
}

}  // namespace groundwork::test
