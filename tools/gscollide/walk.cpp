#include "groundwork/walk/walk.h"
#include "common/progress_part.h"

#include <numeric>

#include "commands.h"
#include "common/agent_flags.h"
#include "common/frame_flags.h"
#include "common/json_values.h"
#include "groundwork/core/files.h"
#include "orientation.h"

namespace groundwork::cli {
namespace {

constexpr std::size_t kSpotsInText = 5, kSpotsInJson = 50;
constexpr float kSpotRadiusM = 1;

struct Options {
  std::filesystem::path mesh, navmesh, plan_on;
  FrameFlags frame;
  Agent agent;
  int route_count = 1000;
  std::uint32_t seed = 1;
  std::vector<Route> routes;
  double max_stuck_percent = 1, min_walkable_m2 = 0;
};

struct Findings {
  std::vector<RouteResult> results;
  std::vector<double> islands_m2;
  double routable_m2 = 0;

  std::size_t count(RouteOutcome outcome) const {
    return std::count_if(results.begin(), results.end(),
                         [outcome](const RouteResult& r) { return r.outcome == outcome; });
  }
  double walkable_m2() const { return std::accumulate(islands_m2.begin(), islands_m2.end(), 0.0); }
};

std::vector<std::string> failures_of(const Findings& found, const Options& options) {
  std::vector<std::string> failures;
  const std::size_t fell = found.count(RouteOutcome::kFell), no_path = found.count(RouteOutcome::kNoPath);
  if (found.results.empty() && options.route_count > 0) {
    failures.emplace_back(
        "no two connected places are 5 m apart, so nothing was walked; check --up and --metres-per-unit");
  }
  if (fell > 0) failures.push_back(with_commas(fell) + " of the routes fell");
  if (no_path > 0 && !options.routes.empty()) failures.push_back(with_commas(no_path) + " of the routes had no path");
  const std::size_t not_done = found.count(RouteOutcome::kStuck) + (options.routes.empty() ? no_path : 0);
  if (100.0 * not_done > options.max_stuck_percent * found.results.size()) {
    failures.push_back("over " + to_text(options.max_stuck_percent) + " % of the routes got stuck");
  }
  if (found.walkable_m2() < options.min_walkable_m2) {
    failures.push_back("under " + to_text(options.min_walkable_m2) + " m² can be walked");
  }
  return failures;
}

Json tenths(double value) { return std::round(value * 10) / 10; }

ExitCode report(const Findings& found, const Frame& frame, const Options& options, Console& console) {
  const std::vector<std::string> failures = failures_of(found, options);
  const std::size_t fell = found.count(RouteOutcome::kFell), stuck = found.count(RouteOutcome::kStuck);
  const double largest_m2 = found.islands_m2.empty() ? 0 : found.islands_m2.front();
  double walked_m = 0;
  for (const RouteResult& result : found.results) walked_m += result.walked_m;
  Json json{{"routes", found.results.size()},
            {"fell", fell},
            {"stuck", stuck},
            {"no_path", found.count(RouteOutcome::kNoPath)},
            {"walked_m", tenths(walked_m)},
            {"walkable_m2", tenths(found.walkable_m2())},
            {"routable_m2", tenths(found.routable_m2)},
            {"largest_island_m2", tenths(largest_m2)},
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
    json["trouble"].push_back({{"kind", kind}, {"position", json_of(spots[i].position)}, {"routes", spots[i].routes}});
    if (i < kSpotsInText)
      text += "\n  " + with_commas(spots[i].routes) + " " + kind + " at " + text_of(spots[i].position);
  }
  for (const std::string& failure : failures)
    console.add_case({options.mesh.string(), CheckCase::Outcome::kFailed, failure});
  console.result(json, text);
  for (const std::string& failure : failures) console.fail(options.mesh.string() + ": " + failure, kCheckFailed);
  return failures.empty() ? kDone : kCheckFailed;
}

// The library has no file to name.
NavigationMesh navigation_mesh_of(const MeshFile& file, const Frame& frame, const Agent& agent,
                                  const Progress& progress) {
  try {
    return {file.mesh, frame, agent, progress};
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kBadInput) throw;
    throw Error(error.kind(), error.cause(), file.files.front());
  }
}

ExitCode walk(const Options& options, Console& console) {
  MeshFile input = read_mesh(options.mesh);
  if (!options.frame.metres_per_unit) input.frame = working_frame(input, console);
  const std::optional<MeshFile> other =
      options.plan_on.empty() ? std::nullopt : std::optional(read_mesh(options.plan_on));
  if (!options.navmesh.empty()) {
    mesh_format_to_write(options.navmesh);
    refuse_to_overwrite(options.navmesh, input.files);
    if (other) refuse_to_overwrite(options.navmesh, other->files);
  }
  const Frame frame = frame_or_guess(input, options.frame, console);
  const Progress progress = console.progress();
  const NavigationMesh navigation =
      navigation_mesh_of(other ? *other : input, frame, options.agent, part_of(progress, 0, 0.3f));
  if (!options.navmesh.empty()) {
    MeshWriteSettings settings;
    settings.frame = frame;
    settings.from_scan = input.from_scan;
    settings.name = "navmesh";
    write_mesh(options.navmesh, navigation.surface(), settings);
  }
  const std::vector<Route> routes =
      options.routes.empty() ? navigation.random_routes(options.route_count, options.seed) : options.routes;
  return report({navigation.walk(input.mesh, routes, part_of(progress, 0.3f, 0.7f)), navigation.islands_m2(),
                 navigation.routable_m2()},
                frame, options, console);
}

}  // namespace

void add_walk(Program& program) {
  Command& command = program.add(
      "walk", "Drive a capsule over a collision mesh, and report where it falls or sticks",
      {"gscollide walk Flat.collision.ply", "gscollide walk level.obj --up +y --routes 200 --navmesh nav.obj"});
  auto& options = command.options<Options>();
  command.positional("MESH", options.mesh, "A mesh: PLY, OBJ or glTF");
  command.path("-o,--navmesh", options.navmesh, "Save the navigation mesh: .obj, .ply or .glb");
  command.number("--routes", "N", options.route_count, {0, 1e6}, "How many random routes to walk");
  command.number("--seed", "N", options.seed, {0, UINT32_MAX}, "Chooses the routes");
  command.repeatable("--route", "X,Y,Z,X2,Y2,Z2", "Walk this route, in the mesh's coordinates, and no random ones",
                     [&options](const std::string& text) {
                       const std::vector<double> numbers = numbers_of(text, 6);
                       Route& route = options.routes.emplace_back();
                       for (int i = 0; i < 6; ++i)
                         (i < 3 ? route.from : route.to)[i % 3] = static_cast<float>(numbers[i]);
                     });
  command.path("--plan-on", options.plan_on, "Build the navigation mesh from this mesh, such as MESH before an edit");
  command.number("--max-stuck", "PERCENT", options.max_stuck_percent, {0, 100}, "Exit 1 if more routes get stuck");
  command.number("--min-walkable", "M2", options.min_walkable_m2, {0, 1e9}, "Exit 1 if less area can be walked");
  add_frame_flags(command, options.frame);
  add_agent_flags(command, options.agent);
  command.junit_flag();
  command.on_run([&options](Console& console) { return walk(options, console); });
}

}  // namespace groundwork::cli
