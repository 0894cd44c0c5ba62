#include "simplify/simplifiable.h"

#include "surface/vertex_data.h"

namespace groundwork::collide {

void Simplifiable::append(const Simplifiable& other) {
  groundwork::append(mesh, other.mesh);
  quadrics.insert(quadrics.end(), other.quadrics.begin(), other.quadrics.end());
}

std::uint32_t Simplifiable::add_middle(std::uint32_t v, std::uint32_t w) {
  const auto middle = static_cast<std::uint32_t>(quadrics.size());
  mesh.vertices.push_back((mesh.vertices[v] + mesh.vertices[w]) / 2);
  quadrics.push_back(quadrics[v].tolerance_m() < quadrics[w].tolerance_m() ? quadrics[v] : quadrics[w]);
  quadrics[middle].lay_flat(normalized(quadrics[v].facing + quadrics[w].facing));
  if (on_planes.empty()) return middle;
  PlaneSet& shared = on_planes.emplace_back();
  for (const std::uint32_t plane : on_planes[v]) {
    if (on_planes[w].has(plane)) shared.numbers[shared.count++] = plane;
  }
  return middle;
}

void Simplifiable::drop_unused_vertices() {
  if (on_planes.empty()) {
    collide::drop_unused_vertices(mesh, quadrics);
  } else {
    collide::drop_unused_vertices(mesh, quadrics, on_planes);
  }
}

}  // namespace groundwork::collide
