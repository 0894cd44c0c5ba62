// A hull as engines want it: only true corners, and one plane for each flat face.
#include <numeric>

#include "groundwork/convex/hull_builder.h"
#include "groundwork/convex/shape.h"
#include "groundwork/core/components.h"
#include "groundwork/core/groups.h"
#include "groundwork/mesh/corners.h"
#include "groundwork/mesh/vec3d.h"

namespace groundwork {
namespace {

// What rounding alone can do to the points' heights.
float rounding_of(std::span<const Vec3> points) {
  const Box box = box_around(points);
  return 5e-6f * largest(box.size()) + 2e-7f * largest(max(box.max, -box.min));
}

// Of unit length, from double precision: a hull may be too small or too large for its area to be a float.
std::pair<Vec3, double> normal_and_area(const Mesh& mesh, const Triangle& triangle) {
  const Vec3d a = mesh.vertices[triangle[0]], b = mesh.vertices[triangle[1]], c = mesh.vertices[triangle[2]];
  const Vec3d normal = cross(b - a, c - a);
  const double size = length(normal);
  if (size == 0) return {};
  return {Vec3d(normal.x / size, normal.y / size, normal.z / size).rounded(), size / 2};
}

struct FlatFaces {
  std::vector<Vec3> normals;
  std::vector<int> count_at_vertex;
};

// Each grows from its largest triangle, since a sliver's normal is unreliable.
FlatFaces flat_faces(const Mesh& mesh, float rounding) {
  const Groups around = triangles_around(mesh);
  const auto sides = mapped(mesh.triangles, [&](const Triangle& triangle) { return normal_and_area(mesh, triangle); });
  std::vector<std::uint32_t> order = indices_below(sides.size());
  std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t i) { return sides[i].second; });

  FlatFaces faces{{}, std::vector<int>(mesh.vertices.size())};
  std::vector<bool> taken(order.size());
  std::vector<std::size_t> last_face_at(mesh.vertices.size());
  for (const std::uint32_t seed : order) {
    if (taken[seed] || sides[seed].second == 0) continue;
    const Vec3 normal = sides[seed].first, origin = mesh.vertices[mesh.triangles[seed][0]];
    const auto is_level = [&](std::uint32_t v) { return std::abs(dot(mesh.vertices[v] - origin, normal)) <= rounding; };
    faces.normals.push_back(normal);
    taken[seed] = true;
    for (std::vector<std::uint32_t> open{seed}; !open.empty();) {
      const Triangle triangle = mesh.triangles[open.back()];
      open.pop_back();
      for (const std::uint32_t vertex : triangle) {
        if (last_face_at[vertex] == faces.normals.size()) continue;
        last_face_at[vertex] = faces.normals.size();
        ++faces.count_at_vertex[vertex];
        for (const std::uint32_t other : around[vertex]) {
          const Triangle& corners = mesh.triangles[other];
          if (taken[other] || !std::all_of(corners.begin(), corners.end(), is_level)) continue;
          taken[other] = true;
          open.push_back(other);
        }
      }
    }
  }
  return faces;
}

}  // namespace

std::optional<HullShape> make_hull(std::span<const Vec3> points, HullLimits limits) {
  if (points.size() < 4) return std::nullopt;
  const float rounding = rounding_of(points);
  HullBuilder builder;
  const auto hull_of = [&](std::span<const Vec3> from, std::size_t max_vertices) {
    Mesh mesh{{from.begin(), from.end()}, builder.build(from, rounding, max_vertices)};
    remove_unused_vertices(mesh);
    return mesh;
  };
  const Mesh whole = hull_of(points, kNoHullLimits.max_vertices);
  // A point in the middle of a face or an edge can tie with its corners, and be taken first.
  const std::vector<int> faces_at = flat_faces(whole, rounding).count_at_vertex;
  std::vector<Vec3> corners;
  for (std::size_t v = 0; v < faces_at.size(); ++v) {
    if (faces_at[v] >= 3) corners.push_back(whole.vertices[v]);
  }
  for (std::size_t max_vertices = limits.max_vertices;;) {
    HullShape hull{hull_of(corners, max_vertices), {}};
    const std::vector<Vec3> normals = flat_faces(hull.mesh, rounding).normals;
    if (normals.size() < 4) return std::nullopt;
    if (normals.size() > std::max<std::size_t>(limits.max_planes, 4)) {
      max_vertices = hull.mesh.vertices.size() - std::max<std::size_t>(1, (normals.size() - limits.max_planes) / 4);
      continue;
    }
    for (const Vec3 normal : normals) hull.planes.push_back({normal, support_of(hull.mesh.vertices, normal)});
    return hull;
  }
}

}  // namespace groundwork
