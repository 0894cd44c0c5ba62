#include "groundwork/mesh/mesh.h"

#include <utility>

#include "groundwork/mesh/corners.h"

namespace groundwork {

Box bounds(const Mesh& mesh) { return box_around(mesh.vertices); }

double surface_area(const Mesh& mesh) {
  double area = 0;
  for (const Triangle& triangle : mesh.triangles) area += length(area_normal(mesh, triangle));
  return area / 2;
}

Mesh transformed(Mesh mesh, const Transform& transform) {
  for (Vec3& vertex : mesh.vertices) vertex = transform.point(vertex);
  if (transform.determinant() < 0) {
    for (Triangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  }
  return mesh;
}

void append(Mesh& mesh, const Mesh& other) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), other.vertices.begin(), other.vertices.end());
  for (const auto& [a, b, c] : other.triangles) mesh.triangles.push_back({first + a, first + b, first + c});
}

void remove_unused_vertices(Mesh& mesh) {
  std::vector<std::uint32_t> new_index(mesh.vertices.size(), 0);
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t vertex : triangle) new_index[vertex] = 1;
  }
  std::uint32_t kept = 0;
  for (std::size_t vertex = 0; vertex < new_index.size(); ++vertex) {
    if (new_index[vertex] == 0) continue;
    mesh.vertices[kept] = mesh.vertices[vertex];
    new_index[vertex] = kept++;
  }
  mesh.vertices.resize(kept);
  for (Triangle& triangle : mesh.triangles) {
    for (std::uint32_t& vertex : triangle) vertex = new_index[vertex];
  }
}

}  // namespace groundwork
