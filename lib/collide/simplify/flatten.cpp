#include "simplify/flatten.h"

#include <numeric>

#include "parallel.h"
#include "simplify/simplify.h"

namespace groundwork::collide {
namespace {

using Wing = Fans::Wing;

// Those of the regions at a vertex that meet close to it, widest first, and the way there.
std::pair<PlaneSet, Vec3> planes_at(const Simplifiable& surface, const PlaneRegions& regions, std::uint32_t v,
                                    Fans::Wings wings, std::size_t most) {
  std::vector<std::pair<float, std::uint32_t>> areas;
  for (const Wing& wing : wings) {
    const std::uint32_t region = regions.of_triangle[wing.triangle];
    if (region == kNoRegion) continue;
    auto found = std::find_if(areas.begin(), areas.end(), [&](auto entry) { return entry.second == region; });
    if (found == areas.end()) found = areas.insert(found, {0, region});
    found->first -= length(area_normal(surface.mesh, {v, wing.next, wing.last}));
  }
  std::sort(areas.begin(), areas.end());
  std::pair<PlaneSet, Vec3> best;
  for (const auto& entry : areas) {
    if (best.first.count == most) break;
    PlaneSet set = best.first;
    set.numbers[set.count++] = entry.second;
    const std::optional<Vec3> way = least_on(set, regions.planes, surface.mesh.vertices[v]);
    if (way && (set.count == 1 || length(*way - best.second) < kFarthestCreaseEdges * surface.quadrics[v].edge_m))
      best = {set, *way};
  }
  return best;
}

// An island among planes is noise too, if it is low; a pit may be deeper, as nothing stands in one. It can't be moved
// onto them, since it may overhang. With next to no weight, it merges into them.
void loosen_bumps(Simplifiable& surface, const PlaneRegions& regions) {
  const Rings rings(surface.mesh);
  std::vector<bool> seen(surface.quadrics.size());
  std::vector<std::uint32_t> island, shore, around;
  const auto is_low = [&](std::uint32_t v, const auto& planes) {
    return std::any_of(planes.begin(), planes.end(), [&](std::uint32_t plane) {
      const float height = surface.planes[plane].height_of(surface.mesh.vertices[v]) /
                           (regions.bands[plane] * surface.quadrics[v].tolerance_m());
      return height < kHighestBumpBands && height > -kDeepestPitBands;
    });
  };
  for (std::uint32_t first = 0; first < seen.size(); ++first) {
    if (seen[first] || surface.on_planes[first].count > 0) continue;
    island.assign(1, first);
    shore.clear(), around.clear();
    seen[first] = true;
    float area = 0;
    bool leads_away = false;  // as a riser does to the next tread, or a skirt to where the ground ends
    for (std::size_t i = 0; i < island.size(); ++i) {
      area += surface.quadrics[island[i]].area;
      leads_away |= rings.on_border(island[i]);
      for (const Rings::Edge& edge : rings[island[i]]) {
        const PlaneSet& set = surface.on_planes[edge.from];
        if (set.count > 0) {
          shore.push_back(edge.from);
          around.insert(around.end(), set.begin(), set.end());
          leads_away |= !is_low(island[i], set);
        } else if (!seen[edge.from]) {
          seen[edge.from] = true;
          island.push_back(edge.from);
        }
      }
    }
    const auto is_in_noise = [&](std::uint32_t v) { return is_low(v, around); };
    if (leads_away || area > kLargestBumpEdges2 || !std::all_of(island.begin(), island.end(), is_in_noise)) continue;
    // On a ridge, such as a jamb, it is all that keeps the planes' outline in place.
    const auto is_behind_a_plane = [&](std::uint32_t v) {
      return std::ranges::any_of(around, [&](std::uint32_t plane) {
        return surface.planes[plane].height_of(surface.mesh.vertices[v]) < -surface.quadrics[v].tolerance_m();
      });
    };
    if (std::ranges::any_of(shore, is_behind_a_plane)) continue;
    for (const std::uint32_t v : island) surface.quadrics[v].weigh_by(kBumpWeight);
  }
}

// The two planes whose hollow crease a triangle only cuts across, as blur does; or none.
PlaneSet crease_behind(const Simplifiable& surface, const Triangle& triangle) {
  const auto is_on_a_plane = [&](std::uint32_t v) { return surface.on_planes[v].count > 0; };
  if (!std::ranges::all_of(triangle, is_on_a_plane)) return {};
  const auto cuts_across = [&](std::uint32_t one, std::uint32_t other) {
    return std::ranges::all_of(triangle, [&](std::uint32_t v) {
      const Vec3 at = surface.mesh.vertices[v];
      const VertexQuadric& quadric = surface.quadrics[v];
      const std::optional<Vec3> way = least_on({{one, other}, 2}, surface.planes, at);
      return way && length(*way) < kWidestFilletEdges * quadric.edge_m &&
             std::min(surface.planes[one].height_of(at), surface.planes[other].height_of(at)) > -quadric.tolerance_m();
    });
  };
  for (int i = 0; i < 3; ++i) {
    for (const std::uint32_t one : surface.on_planes[triangle[i]]) {
      for (const std::uint32_t other : surface.on_planes[triangle[(i + 1) % 3]]) {
        if (one != other && cuts_across(one, other)) return {{one, other}, 2};
      }
    }
  }
  return {};
}

}  // namespace

void flatten(Simplifiable& surface, PlaneRegions regions) {
  if (regions.planes.empty()) return;
  surface.planes = regions.planes;
  surface.on_planes.resize(surface.quadrics.size());
  const Fans fans(surface.mesh);
  std::vector<Wing> room;
  std::vector<std::uint32_t> waiting(surface.quadrics.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  // A vertex that would fold a triangle waits for its neighbours to move, and at last makes do with one plane.
  for (const std::size_t most : {3, 3, 1}) {
    std::erase_if(waiting, [&](std::uint32_t v) {
      const Fans::Wings wings = fans.at(v, room);
      const std::pair<PlaneSet, Vec3> found = planes_at(surface, regions, v, wings, most);
      const auto& [set, way] = found;
      if (set.count == 0) return true;
      const Vec3 to = surface.mesh.vertices[v] + way;
      const auto stays_sound = [&](const Wing& wing) {
        const std::uint32_t region = regions.of_triangle[wing.triangle];
        if (region == kNoRegion) return surface.stays_sound(v, wing, to, surface.planes, found.first);
        return dot(cross(surface.mesh.vertices[wing.next] - to, surface.mesh.vertices[wing.last] - to),
                   surface.planes[region].normal) > 0;
      };
      if (!std::all_of(wings.begin(), wings.end(), stays_sound)) return false;
      surface.move(v, way);
      surface.on_planes[v] = set;
      return true;
    });
  }
  loosen_bumps(surface, regions);
}

void extend_planes(Simplifiable& surface) {
  if (surface.planes.empty()) return;
  const Fans fans(surface.mesh);
  const std::vector<PlaneSet> before = surface.on_planes;
  std::vector<Wing> room;
  for (std::uint32_t v = 0; v < before.size(); ++v) {
    const Fans::Wings wings = fans.at(v, room);
    for (const Wing& wing : wings) {
      if (surface.plane_of({v, wing.next, wing.last})) continue;
      for (const std::uint32_t plane : before[wing.next]) {
        if (!before[wing.last].has(plane)) continue;
        const Vec3 normal = normalized(area_normal(surface.mesh, {v, wing.next, wing.last}));
        const std::optional<PlaneSet> set = joined(surface.on_planes[v], {{plane}, 1});
        if (!set || dot(normal, surface.planes[plane].normal) < kCosJoin) continue;
        const std::optional<Vec3> way = least_on(*set, surface.planes, surface.mesh.vertices[v]);
        if (!way || length(*way) > kFarthestJoinTolerances * surface.quadrics[v].tolerance_m()) continue;
        const auto stays_sound = [&](const Wing& other) {
          return surface.stays_sound(v, other, surface.mesh.vertices[v] + *way, surface.planes, *set);
        };
        if (!std::all_of(wings.begin(), wings.end(), stays_sound)) continue;
        surface.move(v, *way);
        surface.on_planes[v] = *set;
      }
    }
  }
}

void forget_planes(Simplifiable& surface) {
  if (surface.planes.empty()) return;
  const Rings rings(surface.mesh);
  std::vector<float> weights(surface.quadrics.size());
  parallel_each(weights.size(),
                [&](std::uint32_t v) { weights[v] = surface.quadrics[v].weight() / surface.quadrics[v].area; });
  std::vector<VertexQuadric> quadrics = surface.quadrics;
  parallel_each(weights.size(), [&](std::uint32_t v) {
    if (surface.on_planes[v].count == 0) return;
    VertexQuadric& quadric = quadrics[v];
    const float weight = weights[v], square_m2 = quadric.edge_m * quadric.edge_m;
    const Vec3 normal = surface.planes[surface.on_planes[v].numbers[0]].normal;
    // A trace along the normal keeps the tolerance.
    constexpr float kTrace = 1e-3f;
    quadric = {{}, kTrace, {}, quadric.edge_m, 0, quadric.on_rim, 0, quadric.is_pressed};
    quadric.add(normal, 0, weight * kTrace);
    for (const Rings::Edge& edge : rings[v]) {
      const Triangle triangle{v, edge.from, edge.to};
      const Vec3 facing = area_normal(surface.mesh, triangle) / (6 * square_m2);
      quadric.facing += facing;
      if (surface.plane_of(triangle)) continue;
      const float least = std::min({weight, weights[edge.from], weights[edge.to]});
      const auto hold = [&](const Plane& plane) {
        quadric.add(plane.normal, plane.height_of(surface.mesh.vertices[v]), least * length(facing));
        quadric.area += length(facing) * least / weight;
      };
      const PlaneSet crease = crease_behind(surface, triangle);
      for (const std::uint32_t plane : crease) hold(surface.planes[plane]);
      if (crease.count == 0) hold({surface.mesh.vertices[v], normalized(facing)});
    }
    if (!rings.on_border(v)) return;
    add_border_planes(surface.mesh, rings[v], v, normal, weight * kBorderWeight / square_m2, quadric);
    quadric.area = quadric.weight() / weight;
  });
  surface.quadrics = std::move(quadrics);
}

}  // namespace groundwork::collide
