#include "obstacles.h"

#include <tbb/parallel_for.h>

#include <numbers>

#include "groundwork/geometry/point_index.h"
#include "groundwork/rays/tracers.h"

namespace groundwork::walking {
namespace {

constexpr Vec3 kUp{0, 1, 0};
// In radii of the agent.
constexpr float kSmallestAreaRadii2 = 8, kWidestCrossingRadii = 12, kProfileStepRadii = 0.1f, kRiserRadii = 0.6f;
constexpr float kNarrowestGapRadii = 2.4f;  // Recast needs a fifth more than the agent's width
constexpr std::size_t kMostCrossings = 200;

struct Crossing {
  Obstacle obstacle;
  // How many times what the agent can take. The least of these is the way that comes nearest to being open.
  float excess = kInfinity;
};

// The narrowest width across the way, at the heights that a step doesn't clear.
float width_at(const MeshTracer& mesh, Vec3 ground, Vec3 ahead, const Agent& agent) {
  const Vec3 side = cross(ahead, kUp);
  float width = kInfinity;
  for (const float height_m :
       {agent.step_height_m + agent.radius_m / 2, agent.height_m / 2, agent.height_m - agent.radius_m}) {
    for (const float skew : {-1.f, -0.6f, -0.25f, 0.f, 0.25f, 0.6f, 1.f}) {
      const Vec3 from = ground + kUp * height_m, across = normalized(side + ahead * skew);
      width = std::min(width, mesh.first_hit({from, across}).depth + mesh.first_hit({from, -across}).depth);
    }
  }
  return width;
}

// The worst thing on the straight way between two points of the navigation mesh.
Crossing examine(const MeshTracer& mesh, Vec3 from, Vec3 to, const Agent& agent) {
  const float way_m = std::hypot(to.x - from.x, to.z - from.z), step_m = kProfileStepRadii * agent.radius_m;
  if (way_m < step_m) return {};
  const Vec3 ahead = Vec3{to.x - from.x, 0, to.z - from.z} / way_m;
  const Vec3 start{from.x, std::max(from.y, to.y) + agent.height_m / 2, from.z};
  const MeshHit wall = mesh.first_hit({start, ahead, way_m});
  const bool is_under_a_floor =
      start.y > from.y + agent.height_m / 2 + mesh.first_hit({from + kUp * (agent.height_m / 2), kUp}).depth;
  if (wall || is_under_a_floor)
    return {{ObstacleKind::kWall, from + ahead * (wall ? wall.depth : 0)}, std::numeric_limits<float>::max()};

  Crossing worst{{ObstacleKind::kRoughGround, (from + to) / 2}, 1};
  const auto weigh = [&](ObstacleKind kind, Vec3 position, float size, float excess) {
    if (excess > worst.excess) worst = {{kind, position, size}, excess};
  };
  const auto riser = static_cast<std::size_t>(kRiserRadii / kProfileStepRadii);
  const float deepest_m = start.y - std::min(from.y, to.y) + agent.height_m / 2;
  std::vector<float> heights;
  float hole_m = 0;
  for (int i = 0; i * step_m <= way_m; ++i) {
    const Vec3 above = start + ahead * (i * step_m);
    const MeshHit floor = mesh.first_hit({above, -kUp, deepest_m});
    hole_m = floor ? 0 : hole_m + step_m;
    weigh(ObstacleKind::kHole, {above.x, from.y, above.z}, hole_m, hole_m > 0 ? 1 + hole_m / agent.radius_m : 0);
    if (!floor) continue;
    const Vec3 ground = above - kUp * floor.depth;
    heights.push_back(ground.y);
    const float rise_m = std::abs(ground.y - heights[heights.size() - 1 - std::min(riser, heights.size() - 1)]);
    weigh(ObstacleKind::kStep, ground, rise_m, rise_m / std::max(agent.step_height_m, step_m));
    const float headroom_m = floor.depth + mesh.first_hit({above, kUp}).depth;
    weigh(ObstacleKind::kLowCeiling, ground, headroom_m, agent.height_m / headroom_m);
    const float width_m = headroom_m < agent.height_m ? kInfinity : width_at(mesh, ground, ahead, agent);
    weigh(ObstacleKind::kGap, ground, width_m, kNarrowestGapRadii * agent.radius_m / std::max(width_m, step_m));
    // A bank only counts once it rises by more than a step.
    const float degrees = std::acos(std::min(1.f, std::abs(floor.normal.y))) * 180 / std::numbers::pi_v<float>;
    if (std::abs(to.y - from.y) > agent.step_height_m && rise_m <= agent.step_height_m &&
        worst.obstacle.kind != ObstacleKind::kStep)
      weigh(ObstacleKind::kSlope, ground, degrees, std::min(degrees / agent.max_slope_degrees, 1.01f));
  }
  return worst;
}

Crossing easiest_crossing(const MeshTracer& mesh, const std::vector<Vec3>& reached, const PointIndex& index,
                          const Island& island, const Agent& agent) {
  std::vector<Route> ways;
  for (const RimPoint& point : rim_points(island, agent.radius_m)) {
    if (const auto nearest = index.nearest(point.position)) ways.push_back({reached[*nearest], point.position});
  }
  std::stable_sort(ways.begin(), ways.end(),
                   [](const Route& a, const Route& b) { return length(a.to - a.from) < length(b.to - b.from); });
  ways.resize(std::min(ways.size(), kMostCrossings));
  Crossing easiest{{ObstacleKind::kDistance, middle_of(island)}};
  for (const Route& way : ways) {
    // Of ways that are about as hard, the shortest shows best what is in them.
    if (const Crossing crossing = examine(mesh, way.from, way.to, agent); crossing.excess < easiest.excess / 1.05f)
      easiest = crossing;
  }
  return easiest;
}

}  // namespace

std::vector<UnreachableArea> explain_unreachable(const std::vector<Island>& islands,
                                                 const std::vector<bool>& is_reached, const Mesh& mesh,
                                                 const Agent& agent) {
  std::vector<std::size_t> wanted;
  for (std::size_t i = 0; i < islands.size(); ++i) {
    if (!is_reached[i] && islands[i].area() >= kSmallestAreaRadii2 * agent.radius_m * agent.radius_m)
      wanted.push_back(i);
  }
  if (wanted.empty()) return {};
  const MeshTracer tracer(mesh);
  std::vector<Crossing> crossings(islands.size(), {{ObstacleKind::kDistance, {}}});
  // A room may lie behind another that can't be reached. So each round goes on from those whose way in is known.
  std::vector<std::size_t> front, waiting = wanted;
  for (std::size_t i = 0; i < islands.size(); ++i) {
    if (is_reached[i]) front.push_back(i);
  }
  while (!front.empty()) {
    std::vector<Vec3> rim;
    for (const std::size_t i : front) {
      for (const RimPoint& point : rim_points(islands[i], agent.radius_m)) rim.push_back(point.position);
    }
    const PointIndex index(rim, kWidestCrossingRadii * agent.radius_m);
    tbb::parallel_for(std::size_t{0}, waiting.size(), [&](std::size_t k) {
      const Crossing crossing = easiest_crossing(tracer, rim, index, islands[waiting[k]], agent);
      if (crossing.excess <= crossings[waiting[k]].excess) crossings[waiting[k]] = crossing;
    });
    const auto is_shut = [&](std::size_t i) { return crossings[i].obstacle.kind >= ObstacleKind::kWall; };
    const auto first_open = std::stable_partition(waiting.begin(), waiting.end(), is_shut);
    front.assign(first_open, waiting.end());
    waiting.erase(first_open, waiting.end());
  }
  std::vector<UnreachableArea> areas;
  areas.reserve(wanted.size());
  for (const std::size_t i : wanted) areas.push_back({middle_of(islands[i]), islands[i].area(), crossings[i].obstacle});
  return areas;
}

}  // namespace groundwork::walking
