#include "subject.h"

#include <unordered_map>

#include "groundwork/core/components.h"
#include "groundwork/core/text.h"
#include "groundwork/mesh/repair.h"
#include "primitives.h"

namespace groundwork::shapes {
namespace {

// Each keeps the winding of its first copy.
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

}  // namespace

void validate(const ShapeSettings& settings) {
  const auto require = [](bool holds, const char* rule) {
    if (!holds) throw Error(ErrorKind::kUsage, rule);
  };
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
  remove_degenerate_triangles(mesh);
  remove_repeated_triangles(mesh);
  remove_unused_vertices(mesh);
  if (mesh.triangles.empty())
    throw Error(ErrorKind::kBadInput, "no triangle has any area, so there is nothing to fit shapes to");
  return mesh;
}

Subject::Subject(const Mesh& original) : mesh(original) {
  constexpr float kSmallestM = 1e-6f, kLargestM = 1e9f;
  remove_unused_vertices(mesh);
  const Box box = bounds(mesh);
  diagonal_m = box.empty() ? 0 : std::hypot(box.size().x, box.size().y, box.size().z);
  if (diagonal_m > 0 && (diagonal_m < kSmallestM || diagonal_m > kLargestM))
    throw Error(ErrorKind::kBadInput, "the mesh is " + to_text(diagonal_m) + " m across, and shapes need " +
                                          to_text(kSmallestM) + " to " + to_text(kLargestM) + ": check its unit");
  mesh = cleaned(std::move(mesh));
  // Shapes have to stay solid when their corners are rounded to where the mesh is.
  thickness = std::max(1e-3f, 2e-6f * largest(max(box.max, -box.min)) / diagonal_m);
  if (thickness > 0.1f)
    throw Error(ErrorKind::kBadInput, "the mesh is too small for its distance from the origin: move it closer");
  to_original = make_transform(box.centre(), {}, Vec3{1, 1, 1} * diagonal_m);
  const Mesh centred = transformed(mesh, to_original.inverse());
  to_original = to_original * make_transform({}, smallest_box(centred.vertices, thickness).rotation);
  mesh = transformed(std::move(mesh), to_original.inverse());
}

FittedShapes Subject::restored(FittedShapes fitted) const {
  for (Shape& shape : fitted.shapes) shape.geometry = transformed(shape.geometry, to_original);
  for (float* size : {&fitted.tolerance_m, &fitted.mean_error_m, &fitted.worst_error_m}) *size *= diagonal_m;
  return fitted;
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
