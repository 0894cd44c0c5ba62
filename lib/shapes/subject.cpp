#include "subject.h"

#include <map>
#include <unordered_map>

#include "groundwork/core/components.h"
#include "groundwork/core/groups.h"
#include "groundwork/core/require.h"
#include "groundwork/core/text.h"
#include "groundwork/mesh/repair.h"
#include "primitives.h"

namespace groundwork::shapes {
namespace {

// Makes the result the same however a file orders its vertices, triangles and corners.
void put_in_order(Mesh& mesh) {
  std::vector<std::uint32_t> order = indices_below(mesh.vertices.size()), rank(order.size());
  const std::vector<Vec3> old = mesh.vertices;
  std::ranges::sort(order, {}, [&](std::uint32_t v) { return std::tie(old[v].x, old[v].y, old[v].z); });
  for (std::uint32_t i = 0; i < order.size(); ++i)
    mesh.vertices[rank[order[i]] = i] = old[order[i]] + Vec3{};  // without -0
  for (Triangle& triangle : mesh.triangles) {
    for (std::uint32_t& corner : triangle) corner = rank[corner];
    std::rotate(triangle.begin(), std::min_element(triangle.begin(), triangle.end()), triangle.end());
  }
}

// Sorts them too. Each keeps the winding of its first copy.
void remove_repeated_triangles(Mesh& mesh) {
  std::vector<std::pair<Triangle, std::uint32_t>> keyed;
  for (Triangle triangle : mesh.triangles) {
    std::sort(triangle.begin(), triangle.end());
    keyed.emplace_back(triangle, static_cast<std::uint32_t>(keyed.size()));
  }
  std::sort(keyed.begin(), keyed.end());
  std::vector<Triangle> kept;
  for (std::size_t i = 0; i < keyed.size(); ++i) {
    if (i == 0 || keyed[i].first != keyed[i - 1].first) kept.push_back(mesh.triangles[keyed[i].second]);
  }
  mesh.triangles = std::move(kept);
}

// Fills each loop of raw edges at the bottom with a fan.
void close_base(Mesh& mesh, Vec3 up) {
  constexpr float kBottom = 0.005f;
  float lowest = kInfinity;
  for (const Vec3 vertex : mesh.vertices) lowest = std::min(lowest, dot(vertex, up));
  const auto is_low = [&](std::uint32_t vertex) { return dot(mesh.vertices[vertex], up) < lowest + kBottom; };
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> uses;
  for (const Triangle& triangle : mesh.triangles) {
    for (int i = 0; i < 3; ++i) {
      if (is_low(triangle[i]) && is_low(triangle[(i + 1) % 3])) ++uses[std::minmax(triangle[i], triangle[(i + 1) % 3])];
    }
  }
  std::erase_if(uses, [](const auto& entry) { return entry.second > 1; });
  DisjointSets loops(mesh.vertices.size());
  for (const auto& [edge, count] : uses) loops.join(edge.first, edge.second);
  for (const auto& [edge, count] : uses) {
    const Triangle fan{edge.first, edge.second, loops.find(edge.first)};
    if (!is_degenerate(mesh, fan)) mesh.triangles.push_back(fan);
  }
}

}  // namespace

void validate(const ShapeSettings& settings) {
  require(settings.tolerance_m.value_or(0) >= 0, "the tolerance must be 0 or more");
  require(settings.max_shapes.value_or(1) >= 1, "at least one shape must be allowed");
  require(settings.hull.max_vertices >= 4 && settings.hull.max_planes >= 4,
          "a hull needs at least 4 vertices and 4 planes");
}

Mesh cleaned(Mesh mesh) {
  remove_unused_vertices(mesh);
  if (!std::all_of(mesh.vertices.begin(), mesh.vertices.end(), [](Vec3 v) { return is_finite(v); }))
    throw Error(ErrorKind::kBadInput, "a vertex is not a finite number");
  weld_vertices(mesh);
  put_in_order(mesh);
  remove_degenerate_triangles(mesh);
  remove_repeated_triangles(mesh);
  remove_unused_vertices(mesh);
  if (mesh.triangles.empty())
    throw Error(ErrorKind::kBadInput, "no triangle has any area, so there is nothing to fit shapes to");
  return mesh;
}

float least_thickness_at(const Box& box_m) {
  constexpr float kSmallestM = 1e-6f, kLargestM = 1e9f;
  const float size_m = largest(box_m.size()), thickness_m = 2e-6f * largest(max(box_m.max, -box_m.min));
  if (size_m < kSmallestM || size_m > kLargestM) {
    throw Error(ErrorKind::kBadInput, "the mesh is " + to_text(size_m) + " m across, and shapes need " +
                                          to_text(kSmallestM) + " to " + to_text(kLargestM) + " m: check its unit");
  }
  if (thickness_m > size_m / 10)
    throw Error(ErrorKind::kBadInput, "the mesh is too small for its distance from the origin: move it closer");
  return thickness_m;
}

FittedShapes restored(FittedShapes fitted, const Transform& to_original) {
  for (Shape& shape : fitted.shapes) shape.geometry = transformed(shape.geometry, to_original);
  for (float* size : {&fitted.tolerance_m, &fitted.mean_error_m, &fitted.worst_error_m})
    *size *= static_cast<float>(to_original.scale());
  return fitted;
}

Subject::Subject(const Mesh& original) : mesh(cleaned(original)) {
  const Box box = bounds(mesh);
  const float thickness_m = least_thickness_at(box);
  diagonal_m = length(box.size());
  thickness = std::max(1e-3f, thickness_m / diagonal_m);
  to_original = make_transform(box.centre(), {}, Vec3{1, 1, 1} * diagonal_m);
  const Mesh centred = transformed(mesh, to_original.inverse());
  to_original = to_original * make_transform({}, smallest_box(centred.vertices, thickness).rotation);
  mesh = transformed(std::move(mesh), to_original.inverse());
}

SignedDistanceField distance_field_of(const Subject& subject, std::optional<Vec3> up) {
  Mesh mesh = subject.mesh;
  if (up) close_base(mesh, normalized(subject.to_original.inverse().vector(*up)));
  return {mesh, SignedDistanceField::Inside::kEnclosed, 0.003f, 600'000};
}

Mesh coarsened(const Mesh& mesh, std::size_t most_vertices) {
  if (mesh.vertices.size() <= most_vertices) return mesh;
  const Box box = bounds(mesh);
  std::vector<std::uint32_t> cell_of(mesh.vertices.size());
  std::unordered_map<std::uint64_t, std::uint32_t> cells;
  for (float cell = largest(box.size()) / 400; cells.empty() || cells.size() > most_vertices;) {
    cells.clear();
    for (std::size_t v = 0; v < cell_of.size(); ++v) {
      const Vec3 at = (mesh.vertices[v] - box.min) / cell;
      const auto key = static_cast<std::uint64_t>(at.x) << 40 | static_cast<std::uint64_t>(at.y) << 20 |
                       static_cast<std::uint64_t>(at.z);
      cell_of[v] = cells.try_emplace(key, static_cast<std::uint32_t>(cells.size())).first->second;
    }
    cell *= std::max(1.1f, std::sqrt(static_cast<float>(cells.size()) / static_cast<float>(most_vertices)));
  }
  Mesh coarse{std::vector<Vec3>(cells.size()), mesh.triangles};
  std::vector<float> counts(cells.size());
  for (std::size_t v = 0; v < cell_of.size(); ++v) {
    Vec3& mean = coarse.vertices[cell_of[v]];
    mean += (mesh.vertices[v] - mean) / ++counts[cell_of[v]];
  }
  for (Triangle& triangle : coarse.triangles) {
    for (std::uint32_t& corner : triangle) corner = cell_of[corner];
  }
  remove_repeated_triangles(coarse);
  return coarse;
}

}  // namespace groundwork::shapes
