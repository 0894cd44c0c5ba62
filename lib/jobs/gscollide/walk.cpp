#include <numeric>

#include "any_mesh.h"
#include "groundwork/build/ownership.h"
#include "groundwork/jobs/gscollide.h"
#include "groundwork/jobs/meshes.h"
#include "orientation.h"

namespace groundwork::jobs {
namespace {

constexpr std::size_t kSpotsInText = 5, kSpotsInJson = 50;
constexpr float kSpotRadiusM = 1;

struct Findings {
  std::vector<RouteResult> results;
  std::vector<double> islands_m2;
  double routable_m2 = 0;
  Exploration explored;
  Origin origin;  // of their positions

  std::size_t count(RouteOutcome outcome) const {
    return std::count_if(results.begin(), results.end(),
                         [outcome](const RouteResult& r) { return r.outcome == outcome; });
  }
  double walkable_m2() const { return std::accumulate(islands_m2.begin(), islands_m2.end(), 0.0); }
};

std::vector<std::string> failures_of(const Findings& found, const WalkMesh& request, const Log& log) {
  std::vector<std::string> failures;
  const std::size_t fell = found.count(RouteOutcome::kFell), no_path = found.count(RouteOutcome::kNoPath);
  if (found.results.empty() && request.route_count > 0) {
    failures.emplace_back("no two connected places are 5 m apart, so nothing was walked; check " + log.name("up") +
                          " and " + log.name("metres_per_unit"));
  }
  if (fell > 0) failures.push_back(with_commas(fell) + " of the routes fell");
  if (no_path > 0 && !request.routes.empty()) failures.push_back(with_commas(no_path) + " of the routes had no path");
  const std::size_t not_done = found.count(RouteOutcome::kStuck) + (request.routes.empty() ? no_path : 0);
  if (100.0 * not_done > request.max_stuck_percent * found.results.size()) {
    failures.push_back("over " + to_text(request.max_stuck_percent) + " % of the routes got stuck");
  }
  if (found.walkable_m2() < request.min_walkable_m2) {
    failures.push_back("under " + to_text(request.min_walkable_m2) + " m² can be walked");
  }
  if (const std::size_t escapes = found.explored.escapes.size(); escapes > request.max_escapes.value_or(escapes)) {
    failures.push_back("a player can leave the world in " + with_commas(escapes) + " places, over the budget of " +
                       with_commas(*request.max_escapes) + "; to fence them, run `gscollide generate " +
                       log.name("barrier") + "`");
  }
  return failures;
}

void add_exploration(const Exploration& explored, Origin origin, Json& json, std::string& text) {
  struct Words {
    const char *key, *before, *after;
  };
  constexpr Words kObstacles[] = {{"step", "a step of ", " cm"},
                                  {"gap", "a gap of ", " cm"},
                                  {"low_ceiling", "a headroom of ", " cm"},
                                  {"hole", "a hole of ", " cm"},
                                  {"slope", "a slope of ", " degrees"},
                                  {"rough_ground", "rough ground", nullptr},
                                  {"wall", "a wall", nullptr},
                                  {"distance", "its distance from all other floor", nullptr}};
  json["start"] = explored.start ? json_of(*explored.start, origin) : Json();
  json["reachable_m2"] = rounded(explored.reachable_m2, 10);
  json["unreachable"] = json["escapes"] = Json::array();
  if (!explored.start) return;
  text += "\nStart:    " + text_of(*explored.start, 2, origin) + ", from where " + to_fixed(explored.reachable_m2, 1) +
          " m² can be reached\nCut off:  " + with_commas(explored.unreachable.size()) + " areas";
  for (const UnreachableArea& area : explored.unreachable) {
    const Obstacle& obstacle = area.obstacle;
    const Words& words = kObstacles[static_cast<int>(obstacle.kind)];
    const bool is_slope = obstacle.kind == ObstacleKind::kSlope;
    const std::string what =
        words.before + (words.after != nullptr ? to_fixed(obstacle.size * (is_slope ? 1 : 100), 0) + words.after : "");
    Json blocker{{"kind", words.key}, {"position", json_of(obstacle.position, origin)}, {"description", what}};
    if (words.after != nullptr) blocker[is_slope ? "degrees" : "size_m"] = rounded(obstacle.size, 100);
    json["unreachable"].push_back({{"position", json_of(area.position, origin)},
                                   {"area_m2", rounded(area.area_m2, 10)},
                                   {"blocked_by", blocker}});
    if (json["unreachable"].size() > kSpotsInText) continue;
    text += "\n  " + to_fixed(area.area_m2, 1) + " m² at " + text_of(area.position, 2, origin) + ", by " + what +
            (obstacle.kind == ObstacleKind::kDistance ? "" : " at " + text_of(obstacle.position, 2, origin));
  }
  text += "\nEscapes:  " + with_commas(explored.escapes.size()) + " places where a running player leaves the world";
  for (const Escape& escape : explored.escapes) {
    json["escapes"].push_back({{"position", json_of(escape.position, origin)},
                               {"width_m", rounded(escape.width_m, 10)},
                               {"reachable", escape.is_reachable}});
    if (json["escapes"].size() <= kSpotsInText)
      text += "\n  " + to_fixed(escape.width_m, 1) + " m wide at " + text_of(escape.position, 2, origin) +
              (escape.is_reachable ? "" : ", from a floor that is cut off");
  }
}

Result result_of(const Findings& found, const Frame& frame, const WalkMesh& request, Log& log) {
  const std::vector<std::string> failures = failures_of(found, request, log);
  const std::size_t fell = found.count(RouteOutcome::kFell), stuck = found.count(RouteOutcome::kStuck);
  const double largest_m2 = found.islands_m2.empty() ? 0 : found.islands_m2.front();
  double walked_m = 0;
  for (const RouteResult& result : found.results) walked_m += result.walked_m;
  Json json{{"routes", found.results.size()},
            {"fell", fell},
            {"stuck", stuck},
            {"no_path", found.count(RouteOutcome::kNoPath)},
            {"walked_m", rounded(walked_m, 10)},
            {"walkable_m2", rounded(found.walkable_m2(), 10)},
            {"routable_m2", rounded(found.routable_m2, 10)},
            {"largest_island_m2", rounded(largest_m2, 10)},
            {"islands", found.islands_m2.size()},
            {"up", json_of(frame.up)},
            {"metres_per_unit", frame.metres_per_unit},
            {"failures", failures},
            {"trouble", Json::array()}};
  std::string text =
      "Walkable: " + to_fixed(found.walkable_m2(), 1) + " m² (islands: " + with_commas(found.islands_m2.size()) +
      "; the largest " + to_fixed(largest_m2, 1) + " m²)\nRoutes:   " + with_commas(found.results.size()) + ", " +
      to_fixed(walked_m, 0) + " m in all; " + with_commas(fell) + " fell, " + with_commas(stuck) + " stuck";
  const std::vector<RouteTrouble> spots = trouble_spots(found.results, kSpotRadiusM / frame.metres_per_unit);
  for (std::size_t i = 0; i < std::min(spots.size(), kSpotsInJson); ++i) {
    const char* kind = spots[i].outcome == RouteOutcome::kFell ? "fell" : "stuck";
    json["trouble"].push_back(
        {{"kind", kind}, {"position", json_of(spots[i].position, found.origin)}, {"routes", spots[i].routes}});
    if (i < kSpotsInText)
      text += "\n  " + with_commas(spots[i].routes) + " " + kind + " at " + text_of(spots[i].position, 3, found.origin);
  }
  add_exploration(found.explored, found.origin, json, text);
  Result result{json, text};
  for (const std::string& failure : failures) result.fail(request.mesh.string(), request.mesh, failure);
  return result;
}

Result walk(const WalkMesh& request, Log& log) {
  MeshFile input = read_any_mesh(request.mesh, {{}, request.frame.metres_per_unit}, log);
  const Transform to_local = translation_by(-input.origin);
  if (!request.frame.metres_per_unit) input.frame = working_frame(input, log);
  const std::optional<MeshFile> other =
      request.plan_on.empty() ? std::nullopt : std::optional(read_any_mesh(request.plan_on, {input.origin}, log));
  if (!request.navmesh.empty()) {
    mesh_format_to_write(request.navmesh);
    refuse_to_overwrite(request.navmesh, input.files);
    if (other) refuse_to_overwrite(request.navmesh, other->files);
    build::claim_mesh(request.navmesh, request.overwrite_edited, false);
  }
  const Frame frame = frame_or_guess(input, request.frame, log);
  const MeshFile& plan = other ? *other : input;
  const NavigationMesh navigation = naming(
      plan.files.front(), [&] { return NavigationMesh(plan.mesh, frame, request.agent, log.progress(0, 0.3f)); });
  if (!request.navmesh.empty()) {
    MeshWriteSettings settings;
    settings.frame = frame;
    settings.from_scan = input.from_scan;
    settings.name = "navmesh";
    settings.origin = input.origin;
    write_mesh(request.navmesh, navigation.surface(), settings);
  }
  std::vector<Route> routes = request.routes;
  for (auto& [from, to] : routes) {
    from = to_local.point(from);
    to = to_local.point(to);
  }
  if (routes.empty()) routes = navigation.random_routes(request.route_count, request.seed);
  if (request.routes.empty() && !routes.empty() && routes.size() < request.route_count) {
    log.warn("there is room for only " + with_commas(routes.size()) + " random routes; to choose shorter ones, add " +
             log.name("route") + " X,Y,Z,X2,Y2,Z2");
  }
  const auto start = request.start ? to_local.point(*request.start)
                     : input.spawn ? std::optional(input.spawn->position)
                                   : std::nullopt;
  Exploration explored = navigation.explore(input.mesh, start, !request.start);
  if (!explored.start && request.start)
    throw misuse("there is no floor to stand on at `start`, or below it", request.mesh);
  // The spawn was chosen for another agent, or the mesh was edited since.
  if (!explored.start && start) explored = navigation.explore(input.mesh, {}, true);
  return result_of({navigation.walk(input.mesh, routes, log.progress(0.3f, 0.7f)), navigation.islands_m2(),
                    navigation.routable_m2(), std::move(explored), input.origin},
                   frame, request, log);
}

}  // namespace

Report run(const WalkMesh& request, const Context& context) { return run_job(request, context, walk); }

}  // namespace groundwork::jobs
