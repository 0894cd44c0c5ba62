#include "simplify/specks.h"

#include "surface/parts.h"

namespace groundwork::collide {

void drop_specks(Simplifiable& surface, float slack) {
  const Parts parts = find_parts(surface.mesh);
  const auto spared_m2 = static_cast<float>(kSparedPartShare * surface_area(surface.mesh));
  std::vector<float> least_m2(parts.all.size(), kInfinity);
  for (std::size_t v = 0; v < parts.of_vertex.size(); ++v) {
    const float edge_m = surface.quadrics[v].edge_m, strays_m = slack * surface.quadrics[v].tolerance_m();
    const float here_m2 = std::max({surface.quadrics[v].is_pressed ? kLargestFogScrapM2 : kSmallestPartM2,
                                    kSmallestPartEdges2 * edge_m * edge_m,
                                    std::min(spared_m2, kSmallestPartTolerances2 * strays_m * strays_m)});
    least_m2[parts.of_vertex[v]] = std::min(least_m2[parts.of_vertex[v]], here_m2);
  }
  std::vector<Vec3> openings_m2(parts.all.size());
  for (const Triangle& triangle : surface.mesh.triangles)
    openings_m2[parts.of_vertex[triangle[0]]] += area_normal(surface.mesh, triangle) / 2;
  std::erase_if(surface.mesh.triangles, [&](const Triangle& triangle) {
    const std::uint32_t number = parts.of_vertex[triangle[0]];
    const Parts::Part& part = parts.all[number];
    const bool is_pocket = part.volume_m3 < 0 && part.volume_m3 > -kLargestPocketM3 && part.area_m2 < spared_m2 &&
                           length(openings_m2[number]) < kMostOpenPocketShare * part.area_m2;
    return is_pocket || part.area_m2 < least_m2[number];
  });
  surface.drop_unused_vertices();
}

}  // namespace groundwork::collide
