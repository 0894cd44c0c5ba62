#include "flats.h"

#include <numeric>

#include "groundwork/core/groups.h"
#include "groundwork/geometry/plane_grower.h"
#include "groundwork/mesh/corners.h"

namespace groundwork::shapes {

std::vector<Flat> find_flats(const Mesh& mesh, float band, float least_area) {
  constexpr float kLeastCosine = 0.8f;
  const Groups around = triangles_around(mesh);
  // Each is as long as the area is large.
  const auto normals = mapped(mesh.triangles, [&](const Triangle& t) { return area_normal(mesh, t) / 2; });
  std::vector<std::uint32_t> seeds = indices_below(normals.size());
  std::ranges::stable_sort(seeds, std::greater(), [&](std::uint32_t i) { return dot(normals[i], normals[i]); });

  const auto neighbours = [&](std::uint32_t i, const auto& visit) {
    for (const std::uint32_t vertex : mesh.triangles[i])
      std::for_each(around[vertex].begin(), around[vertex].end(), visit);
  };
  const auto fits = [&](std::uint32_t i, const Plane& plane) {
    const auto is_in_band = [&](std::uint32_t v) { return std::abs(plane.height_of(mesh.vertices[v])) <= band; };
    return dot(normalized(normals[i]), plane.normal) >= kLeastCosine &&
           std::all_of(mesh.triangles[i].begin(), mesh.triangles[i].end(), is_in_band);
  };
  float area = 0;  // of the last fit
  const auto fit = [&](std::span<const std::uint32_t> members, const Plane&) {
    Vec3 facing, middle;
    area = 0;
    for (const std::uint32_t i : members) {
      const auto [a, b, c] = corners_of(mesh, i);
      const float own = length(normals[i]);
      if (own == 0) continue;
      facing += normals[i];
      middle += ((a + b + c) / 3 - middle) * (own / (area += own));
    }
    return Plane{middle, normalized(facing)};
  };

  std::vector<Flat> flats;
  PlaneGrower grower(normals.size());
  for (const std::uint32_t seed : seeds) {
    if (grower.region_of()[seed] != kNoRegion) continue;
    grower.grow(seed, fit({&seed, 1}, {}), 1, neighbours, fits, fit);
    grower.claim(seed);
    const Plane plane = fit(grower.members(), {});
    if (area < least_area) continue;
    Flat& flat = flats.emplace_back(Flat{{plane.normal, dot(plane.normal, plane.point)}, area, {}});
    for (const std::uint32_t i : grower.members())
      std::ranges::copy(corners_of(mesh, i), std::back_inserter(flat.corners));
  }
  std::stable_sort(flats.begin(), flats.end(), [](const Flat& a, const Flat& b) { return a.area > b.area; });
  return flats;
}

}  // namespace groundwork::shapes
