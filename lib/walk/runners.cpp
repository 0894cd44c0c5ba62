#include "runners.h"

#include <recastnavigation/DetourNavMeshQuery.h>
#include <tbb/parallel_for.h>

#include "character.h"
#include "groundwork/geometry/point_index.h"

namespace groundwork::walking {
namespace {

constexpr float kSpacingRadii = 2;
constexpr float kThickestDoorRadii = 4;                          // between the navigation meshes on its two sides
constexpr int kLongestRunStrides = 40, kLongestFallTicks = 400;  // 4 m, and a drop of some kilometres
constexpr float kBlockedShare = 0.3f;                            // of a stride

struct RunEnd {
  Vec3 last_ground;
  bool has_escaped = false;
};

RunEnd run(const CapsuleWorld& world, const RimPoint& start, float bottom_y, const Agent& agent) {
  const Vec3 stride = start.outward * (Character::kStrideRadii * agent.radius_m);
  Character player(world, agent, start.position);
  Vec3 ground = start.position;
  for (int strides = 0, falling = 0; falling < kLongestFallTicks && (falling > 0 || strides < kLongestRunStrides);) {
    const bool was_supported = player.is_supported();
    player.tick(stride);
    if (player.foot().y < bottom_y - agent.height_m) return {ground, true};
    falling = player.is_supported() ? 0 : falling + 1;
    strides += was_supported;
    if (!player.is_supported()) continue;
    if (was_supported && length(player.foot() - ground) < kBlockedShare * length(stride)) break;
    ground = player.foot();
  }
  return {ground};
}

std::vector<Escape> escapes_at(const std::vector<Vec3>& brinks, float spacing_m) {
  std::vector<Escape> escapes;
  for (const std::vector<Vec3>& brink : clusters_of(brinks, 3 * spacing_m)) {
    Box box;
    for (const Vec3 point : brink) box.grow(point);
    escapes.push_back({middle_point(brink), std::max(box.size().x, box.size().z) + spacing_m});
  }
  std::stable_sort(escapes.begin(), escapes.end(),
                   [](const Escape& a, const Escape& b) { return a.width_m > b.width_m; });
  return escapes;
}

}  // namespace

std::optional<std::pair<std::size_t, Vec3>> island_at(const dtNavMesh& navmesh, const std::vector<Island>& islands,
                                                      Vec3 point, Vec3 reach) {
  dtNavMeshQuery query;
  if (dtStatusFailed(query.init(&navmesh, 16))) throw std::bad_alloc();
  const dtQueryFilter filter;
  dtPolyRef polygon = 0;
  Vec3 nearest;
  query.findNearestPoly(floats(point), floats(reach), &filter, &polygon, floats(nearest));
  for (std::size_t i = 0; polygon != 0 && i < islands.size(); ++i) {
    if (std::binary_search(islands[i].polygons.begin(), islands[i].polygons.end(), polygon)) return {{i, nearest}};
  }
  return std::nullopt;
}

Runs run_over_edges(const dtNavMesh& navmesh, const std::vector<Island>& islands, std::size_t first,
                    const CapsuleWorld& world, float bottom_y, const Agent& agent, bool try_doors) {
  const float spacing_m = kSpacingRadii * agent.radius_m;
  std::vector<bool> is_entered(islands.size());
  std::vector<std::size_t> front;
  const auto enter = [&](Vec3 point) {
    const auto found = island_at(navmesh, islands, point, {agent.radius_m / 4, agent.radius_m, agent.radius_m / 4});
    if (!found || is_entered[found->first]) return;
    is_entered[found->first] = true;
    front.push_back(found->first);
  };
  std::vector<RimPoint> rim;
  // From the front, until no run leads to another island.
  const auto spread = [&] {
    std::vector<Vec3> brinks;
    while (!front.empty()) {
      const std::size_t done = rim.size();
      for (const std::size_t island : std::exchange(front, {})) {
        for (const RimPoint& point : rim_points(islands[island], spacing_m)) rim.push_back(point);
      }
      std::vector<RunEnd> ends(rim.size() - done);
      tbb::parallel_for(std::size_t{0}, ends.size(),
                        [&](std::size_t i) { ends[i] = run(world, rim[done + i], bottom_y, agent); });
      for (const RunEnd& end : ends) {
        if (end.has_escaped) brinks.push_back(end.last_ground);
        enter(end.last_ground);
      }
    }
    return escapes_at(brinks, spacing_m);
  };

  is_entered[first] = true;
  front.push_back(first);
  Runs runs{{}, spread()};
  runs.is_reached = is_entered;
  if (!try_doors) return runs;
  for (const RimPoint& point : rim) enter(point.position + point.outward * (kThickestDoorRadii * agent.radius_m));
  for (const Escape& escape : spread()) runs.escapes.push_back({escape.position, escape.width_m, false});
  return runs;
}

}  // namespace groundwork::walking
