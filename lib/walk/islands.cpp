#include "islands.h"

#include <unordered_set>

namespace groundwork::walking {
namespace {

constexpr int kTriesForAnEnd = 64, kTriesForAStart = 200;

void add_polygon(const dtMeshTile& tile, const dtPoly& polygon, Island& island) {
  const dtPolyDetail& detail = tile.detailMeshes[&polygon - tile.polys];
  const auto first = static_cast<std::uint32_t>(island.surface.vertices.size());
  for (int i = 0; i < polygon.vertCount; ++i)
    island.surface.vertices.push_back(vec3_at(&tile.verts[3 * polygon.verts[i]]));
  for (int i = 0; i < detail.vertCount; ++i)
    island.surface.vertices.push_back(vec3_at(&tile.detailVerts[3 * (detail.vertBase + i)]));
  for (int i = 0; i < detail.triCount; ++i) {
    const unsigned char* corners = &tile.detailTris[4 * (detail.triBase + i)];
    const Triangle triangle{first + corners[0], first + corners[1], first + corners[2]};
    // Seen from above, so that neither bumps nor Recast's near-upright slivers add to it.
    const double area = std::abs(area_normal(island.surface, triangle).y) / 2;
    if (area == 0) continue;
    island.surface.triangles.push_back(triangle);
    island.area_up_to.push_back(area + (island.area_up_to.empty() ? 0 : island.area()));
  }
}

void add_edges(const dtMeshTile& tile, const dtPoly& polygon, Island& island) {
  unsigned linked = 0;
  for (unsigned link = polygon.firstLink; link != DT_NULL_LINK; link = tile.links[link].next)
    linked |= 1u << tile.links[link].edge;
  const auto corner = [&](int i) { return vec3_at(&tile.verts[3 * polygon.verts[i % polygon.vertCount]]); };
  for (int i = 0; i < polygon.vertCount; ++i) {
    // Recast's polygons run clockwise in X and Z.
    const Vec3 along = corner(i + 1) - corner(i);
    if ((linked >> i & 1) == 0)
      island.edges.push_back({{corner(i), normalized({-along.z, 0, along.x})}, corner(i + 1)});
  }
}

Vec3 farthest_from(Vec3 from, const std::vector<Vec3>& points) {
  return *std::max_element(points.begin(), points.end(),
                           [from](Vec3 a, Vec3 b) { return length(a - from) < length(b - from); });
}

Island flood(const dtNavMesh& navmesh, dtPolyRef start, std::unordered_set<dtPolyRef>& seen) {
  Island island;
  for (std::vector<dtPolyRef> waiting{start}; !waiting.empty();) {
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    navmesh.getTileAndPolyByRefUnsafe(waiting.back(), &tile, &polygon);
    island.polygons.push_back(waiting.back());
    waiting.pop_back();
    add_polygon(*tile, *polygon, island);
    add_edges(*tile, *polygon, island);
    for (unsigned link = polygon->firstLink; link != DT_NULL_LINK; link = tile->links[link].next) {
      if (seen.insert(tile->links[link].ref).second) waiting.push_back(tile->links[link].ref);
    }
  }
  std::sort(island.polygons.begin(), island.polygons.end());
  const std::vector<Vec3>& points = island.surface.vertices;
  const Vec3 one_end = farthest_from(points.front(), points);
  island.holds_a_route = length(farthest_from(one_end, points) - one_end) > kShortestRouteM;
  return island;
}

std::size_t pick_by_area(const std::vector<double>& area_up_to, Random& random) {
  const double share = static_cast<double>(random.next() >> 11) * 0x1p-53;
  return std::lower_bound(area_up_to.begin(), area_up_to.end(), share * area_up_to.back()) - area_up_to.begin();
}

Vec3 random_point(const Island& island, Random& random) {
  const Triangle& triangle = island.surface.triangles[pick_by_area(island.area_up_to, random)];
  const std::vector<Vec3>& vertices = island.surface.vertices;
  const float from_first = std::sqrt(random.uniform()), across = random.uniform();
  return vertices[triangle[0]] * (1 - from_first) +
         (vertices[triangle[1]] * (1 - across) + vertices[triangle[2]] * across) * from_first;
}

}  // namespace

std::vector<Island> find_islands(const dtNavMesh& navmesh) {
  std::vector<Island> islands;
  std::unordered_set<dtPolyRef> seen;
  for (int index = 0; index < navmesh.getMaxTiles(); ++index) {
    const dtMeshTile* tile = navmesh.getTile(index);
    for (int polygon = 0; tile->header != nullptr && polygon < tile->header->polyCount; ++polygon) {
      const dtPolyRef start = navmesh.getPolyRefBase(tile) | polygon;
      if (seen.insert(start).second) islands.push_back(flood(navmesh, start, seen));
    }
  }
  std::erase_if(islands, [](const Island& island) { return island.area_up_to.empty(); });
  std::stable_sort(islands.begin(), islands.end(),
                   [](const Island& a, const Island& b) { return a.area() > b.area(); });
  return islands;
}

std::vector<RimPoint> rim_points(const Island& island, float spacing_m) {
  std::vector<RimPoint> points;
  for (const auto& [start, end] : island.edges) {
    const float parts = std::ceil(length(end - start.position) / spacing_m);
    for (int i = 0; i < parts; ++i)
      points.push_back({start.position + (end - start.position) * (i / parts), start.outward});
  }
  return points;
}

Vec3 middle_of(const Island& island) {
  const auto area_of = [&](const Triangle& triangle) { return std::abs(area_normal(island.surface, triangle).y); };
  const auto [a, b, c] =
      *std::max_element(island.surface.triangles.begin(), island.surface.triangles.end(),
                        [&](const Triangle& s, const Triangle& t) { return area_of(s) < area_of(t); });
  return (island.surface.vertices[a] + island.surface.vertices[b] + island.surface.vertices[c]) / 3;
}

std::vector<Route> draw_routes(const std::vector<Island>& islands, std::size_t count, Random random) {
  std::vector<const Island*> usable;
  std::vector<double> area_up_to;
  for (const Island& island : islands) {
    if (!island.holds_a_route) continue;
    usable.push_back(&island);
    area_up_to.push_back(island.area() + (area_up_to.empty() ? 0 : area_up_to.back()));
  }
  std::vector<Route> routes;
  for (std::size_t tries = 0;
       !usable.empty() && routes.size() < count && tries < kTriesForAStart * (routes.size() + 50); ++tries) {
    const Island& island = *usable[pick_by_area(area_up_to, random)];
    const Vec3 from = random_point(island, random);
    for (int attempt = 0; attempt < kTriesForAnEnd; ++attempt) {
      const Vec3 to = random_point(island, random);
      if (length(to - from) < kShortestRouteM) continue;
      routes.push_back({from, to});
      break;
    }
  }
  return routes;
}

}  // namespace groundwork::walking
