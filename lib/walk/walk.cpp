#include "groundwork/walk/walk.h"

#include <tbb/enumerable_thread_specific.h>

#include "batches.h"
#include "groundwork/core/text.h"
#include "groundwork/mesh/repair.h"
#include "islands.h"
#include "obstacles.h"
#include "route_walker.h"
#include "runners.h"
#include "seams.h"

namespace groundwork {
using namespace walking;
namespace {

constexpr float kWidestM = 20'000;

void validate(const Agent& agent) {
  const auto require = [](bool holds, const char* cause) {
    if (!holds) throw Error(ErrorKind::kUsage, cause);
  };
  require(agent.radius_m >= 0.01f && agent.radius_m <= 100, "the agent's radius must be from 0.01 to 100 m");
  require(agent.height_m >= 2 * agent.radius_m && agent.height_m <= 1000,
          "the agent's height must be at least twice its radius");
  require(agent.step_height_m >= 0 && agent.step_height_m < agent.height_m,
          "the step height must be under the agent's height");
  require(agent.max_slope_degrees > 0 && agent.max_slope_degrees < 90, "the slope must be between 0 and 90 degrees");
}

Mesh in_space(const Mesh& mesh, const Transform& to_space) {
  Mesh moved = transformed(mesh, to_space);
  remove_unused_vertices(moved);
  for (const Vec3 vertex : moved.vertices) {
    if (std::max({std::abs(vertex.x), std::abs(vertex.y), std::abs(vertex.z)}) <= kWidestM / 2) continue;
    throw Error(ErrorKind::kBadInput,
                "the mesh is over " + to_fixed(kWidestM / 1000, 0) + " km wide; check `metres_per_unit`, or clip it")
        .about({"metres_per_unit"});
  }
  return moved;
}

Vec3 centre_of_triangles(const Mesh& mesh) {
  Box box;
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t corner : triangle) box.grow(mesh.vertices[corner]);
  }
  return box.empty() ? Vec3{} : box.centre();
}

}  // namespace

struct NavigationMesh::Data {
  Agent agent;
  Transform to_space, to_stored;
  TiledNavMesh tiles;
  std::vector<Island> islands;
};

NavigationMesh::NavigationMesh(const Mesh& mesh, const Frame& frame, const Agent& agent, const Progress& progress) {
  validate(agent);
  const auto data = std::make_shared<Data>();
  data->agent = agent;
  data->to_space = to_y_up_metres(frame) * make_transform(-centre_of_triangles(mesh));
  data->to_stored = data->to_space.inverse();
  data->tiles = build_tiles(in_space(mesh, data->to_space), agent, progress);
  data->islands = find_islands(*data->tiles.detour);
  data_ = data;
}

Mesh NavigationMesh::surface() const {
  Mesh mesh;
  const Agent& agent = data_->agent;
  for (const Island& island : data_->islands) {
    append(mesh, with_tile_seams_joined(island.surface, TileGrid(agent).tile_m,
                                        std::max(agent.step_height_m, agent.radius_m)));
  }
  mesh = transformed(std::move(mesh), data_->to_stored);
  weld_vertices(mesh);
  remove_degenerate_triangles(mesh);
  remove_unused_vertices(mesh);
  return mesh;
}

std::vector<double> NavigationMesh::islands_m2() const {
  std::vector<double> areas;
  for (const Island& island : data_->islands) areas.push_back(island.area());
  return areas;
}

double NavigationMesh::routable_m2() const {
  double area = 0;
  for (const Island& island : data_->islands) area += island.holds_a_route ? island.area() : 0;
  return area;
}

std::vector<Route> NavigationMesh::random_routes(std::size_t count, std::uint64_t seed) const {
  std::vector<Route> routes = draw_routes(data_->islands, count, Random(seed));
  for (Route& route : routes) route = {data_->to_stored.point(route.from), data_->to_stored.point(route.to)};
  return routes;
}

std::vector<RouteResult> NavigationMesh::walk(const Mesh& collision, const std::vector<Route>& routes,
                                              const Progress& progress) const {
  const CapsuleWorld world(in_space(collision, data_->to_space), data_->agent);
  tbb::enumerable_thread_specific<RouteWalker> walkers(std::cref(*data_->tiles.detour), std::cref(world), data_->agent);
  std::vector<RouteResult> results(routes.size());
  for_ranges_with_progress(routes.size(), progress, "walking", [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      results[i] = walkers.local().walk({data_->to_space.point(routes[i].from), data_->to_space.point(routes[i].to)});
      results[i].end = data_->to_stored.point(results[i].end);
    }
  });
  return results;
}

Exploration NavigationMesh::explore(const Mesh& collision, std::optional<Vec3> start, bool try_doors) const {
  const auto& [agent, to_space, to_stored, tiles, islands] = *data_;
  if (islands.empty()) return {};
  // A start may be given at eye height.
  const float half_m = agent.height_m / 2;
  const auto first = start ? island_at(*tiles.detour, islands, to_space.point(*start) - Vec3{0, half_m, 0},
                                       {4 * agent.radius_m, 3 * half_m / 2, 4 * agent.radius_m})
                           : std::pair(std::size_t{0}, middle_of(islands.front()));
  if (!first) return {};
  const Mesh mesh = in_space(collision, to_space);
  Runs runs = run_over_edges(*tiles.detour, islands, first->first, CapsuleWorld(mesh, agent), bounds(mesh).min.y, agent,
                             try_doors);
  Exploration found{to_stored.point(first->second), 0, explain_unreachable(islands, runs.is_reached, mesh, agent),
                    std::move(runs.escapes)};
  for (std::size_t i = 0; i < islands.size(); ++i) found.reachable_m2 += runs.is_reached[i] ? islands[i].area() : 0;
  for (Escape& escape : found.escapes) escape.position = to_stored.point(escape.position);
  for (UnreachableArea& area : found.unreachable) {
    for (Vec3* point : {&area.position, &area.obstacle.position}) *point = to_stored.point(*point);
  }
  return found;
}

std::vector<RouteTrouble> trouble_spots(const std::vector<RouteResult>& results, float radius) {
  std::vector<RouteTrouble> spots;
  for (const RouteResult& result : results) {
    if (result.outcome != RouteOutcome::kFell && result.outcome != RouteOutcome::kStuck) continue;
    const auto near = std::find_if(spots.begin(), spots.end(), [&](const RouteTrouble& spot) {
      return spot.outcome == result.outcome && length(spot.position - result.end) <= radius;
    });
    ++(near != spots.end() ? *near : spots.emplace_back(RouteTrouble{result.outcome, result.end, 0})).routes;
  }
  std::stable_sort(spots.begin(), spots.end(), [](const RouteTrouble& a, const RouteTrouble& b) {
    return std::pair(a.outcome, b.routes) < std::pair(b.outcome, a.routes);
  });
  return spots;
}

}  // namespace groundwork
