// A hull as engines want it: only true corners, and one plane for each flat face.
#include <numeric>

#include "groundwork/convex/hull_builder.h"
#include "groundwork/convex/shape.h"
#include "groundwork/core/components.h"
#include "groundwork/core/groups.h"

namespace groundwork {
namespace {

// What rounding alone can do to the points' heights.
float rounding_of(std::span<const Vec3> points) {
  Box box;
  for (const Vec3 point : points) box.grow(point);
  return 5e-6f * largest(box.size()) + 2e-7f * largest(max(box.max, -box.min));
}

// Of unit length, from double precision: a hull may be too small or too large for its area to be a float.
std::pair<Vec3, double> normal_and_area(const Mesh& mesh, const Triangle& triangle) {
  std::array<double, 3> u{}, v{};
  for (int axis = 0; axis < 3; ++axis) {
    u[axis] = double{mesh.vertices[triangle[1]][axis]} - mesh.vertices[triangle[0]][axis];
    v[axis] = double{mesh.vertices[triangle[2]][axis]} - mesh.vertices[triangle[0]][axis];
  }
  const double x = u[1] * v[2] - u[2] * v[1], y = u[2] * v[0] - u[0] * v[2], z = u[0] * v[1] - u[1] * v[0];
  const double size = std::sqrt(x * x + y * y + z * z);
  if (size == 0) return {};
  return {{static_cast<float>(x / size), static_cast<float>(y / size), static_cast<float>(z / size)}, size / 2};
}

struct FlatFaces {
  std::vector<Vec3> normals;
  std::vector<int> count_at_vertex;
};

// Each grows from its largest triangle, since a sliver's normal is unreliable.
FlatFaces flat_faces(const Mesh& mesh, float rounding) {
  const Groups around(mesh.vertices.size(), [&](const auto& add) {
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
      for (const std::uint32_t vertex : mesh.triangles[i]) add(vertex, i);
    }
  });
  std::vector<std::pair<Vec3, double>> sides;
  sides.reserve(mesh.triangles.size());
  for (const Triangle& triangle : mesh.triangles) sides.push_back(normal_and_area(mesh, triangle));
  std::vector<std::uint32_t> order(sides.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return sides[a].second > sides[b].second; });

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
    for (const Vec3 normal : normals) {
      float offset = -kInfinity;
      for (const Vec3 vertex : hull.mesh.vertices) offset = std::max(offset, dot(normal, vertex));
      hull.planes.push_back({normal, offset});
    }
    return hull;
  }
}

}  // namespace groundwork
