#include "flats.h"

#include <numeric>

#include "groundwork/core/groups.h"

namespace groundwork::shapes {

std::vector<Flat> find_flats(const Mesh& mesh, float band, float least_area) {
  constexpr float kLeastCosine = 0.8f;
  const Groups around(mesh.vertices.size(), [&](const auto& add) {
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
      for (const std::uint32_t vertex : mesh.triangles[i]) add(vertex, i);
    }
  });
  std::vector<Vec3> normals;  // as long as the area is large
  normals.reserve(mesh.triangles.size());
  for (const Triangle& triangle : mesh.triangles) normals.push_back(area_normal(mesh, triangle) / 2);
  std::vector<std::uint32_t> seeds(normals.size());
  std::iota(seeds.begin(), seeds.end(), 0);
  std::stable_sort(seeds.begin(), seeds.end(),
                   [&](auto a, auto b) { return dot(normals[a], normals[a]) > dot(normals[b], normals[b]); });

  std::vector<Flat> flats;
  std::vector<bool> taken(normals.size());
  for (const std::uint32_t seed : seeds) {
    if (taken[seed]) continue;
    Flat flat;
    Vec3 facing, middle;
    const auto take = [&](std::uint32_t i) {
      const auto [a, b, c] = mesh.triangles[i];
      const float area = length(normals[i]);
      taken[i] = true;
      if (area == 0) return;
      facing += normals[i];
      middle += ((mesh.vertices[a] + mesh.vertices[b] + mesh.vertices[c]) / 3 - middle) * (area / (flat.area += area));
      flat.plane = {normalized(facing), dot(normalized(facing), middle)};
    };
    const auto is_in_band = [&](std::uint32_t v) {
      return std::abs(dot(flat.plane.normal, mesh.vertices[v]) - flat.plane.offset) <= band;
    };
    std::vector<std::uint32_t> members{seed};
    take(seed);
    for (std::size_t next = 0; next < members.size(); ++next) {
      for (const std::uint32_t vertex : mesh.triangles[members[next]]) {
        flat.corners.push_back(mesh.vertices[vertex]);
        for (const std::uint32_t other : around[vertex]) {
          const Triangle& corners = mesh.triangles[other];
          if (taken[other] || dot(normalized(normals[other]), flat.plane.normal) < kLeastCosine ||
              !std::all_of(corners.begin(), corners.end(), is_in_band))
            continue;
          take(other);
          members.push_back(other);
        }
      }
    }
    if (flat.area >= least_area) flats.push_back(std::move(flat));
  }
  std::stable_sort(flats.begin(), flats.end(), [](const Flat& a, const Flat& b) { return a.area > b.area; });
  return flats;
}

}  // namespace groundwork::shapes
