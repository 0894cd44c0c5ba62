#include "surface/parts.h"

#include "groundwork/core/groups.h"
#include "groundwork/geometry/grid.h"
#include "tuning.h"

namespace groundwork::collide {

Parts find_parts(const Mesh& mesh) {
  DisjointSets sets(mesh.vertices.size());
  for (const auto& [a, b, c] : mesh.triangles) {
    sets.join(a, b);
    sets.join(a, c);
  }
  Parts parts{std::vector<std::uint32_t>(mesh.vertices.size()), {}};
  for (std::uint32_t v = 0; v < mesh.vertices.size(); ++v) {
    const std::uint32_t first = sets.find(v);
    if (first == v) parts.all.emplace_back();
    parts.of_vertex[v] = first == v ? parts.all.size() - 1 : parts.of_vertex[first];
    parts.all[parts.of_vertex[v]].box.grow(mesh.vertices[v]);
  }
  for (const Triangle& triangle : mesh.triangles) {
    Parts::Part& part = parts.all[parts.of_vertex[triangle[0]]];
    const Vec3 normal = area_normal(mesh, triangle);
    ++part.triangles;
    part.area_m2 += length(normal) / 2;
    part.volume_m3 += dot(normal, mesh.vertices[triangle[0]] - part.box.min) / 6;
  }
  return parts;
}

void drop_smallest_parts(Mesh& mesh, std::size_t most) {
  const Parts parts = find_parts(mesh);
  std::vector<std::uint32_t> order(parts.all.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](auto a, auto b) { return parts.all[a].area_m2 < parts.all[b].area_m2; });
  const double spared_m2 = kSparedPartShare * surface_area(mesh);
  std::vector<bool> dropped(parts.all.size());
  std::size_t left = mesh.triangles.size();
  for (const std::uint32_t part : order) {
    if (left <= most || parts.all[part].area_m2 > spared_m2) break;
    dropped[part] = true;
    left -= parts.all[part].triangles;
  }
  std::erase_if(mesh.triangles, [&](const Triangle& triangle) { return dropped[parts.of_vertex[triangle[0]]]; });
}

}  // namespace groundwork::collide
