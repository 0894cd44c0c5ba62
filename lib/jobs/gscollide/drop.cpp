#include "body_changes.h"
#include "groundwork/jobs/log.h"
#include "groundwork/physics/mass.h"

namespace groundwork::jobs {
namespace {

Json names_of(const std::vector<std::size_t>& indices, const DropBody& request) {
  Json names = Json::array();
  for (const std::size_t index : indices) names.push_back(request.obstacles[index].string());
  return names;
}

Result drop(const DropBody& request, Log& log) {
  Body body = read_physics_file(request.file);
  body.properties = changed(body.properties, request.body);
  std::vector<Body> obstacles;
  obstacles.reserve(request.obstacles.size());
  for (const Path& path : request.obstacles) obstacles.push_back(read_physics_file(path));
  if (!body.properties.simulate) log.info("The body is not simulated; dropping it as if it were");
  if (body.properties.start_kinematic)
    log.warn("the body starts kinematic, so it stays; to let it go, add " + log.name("start_kinematic=false"));
  if (!body.properties.start_awake)
    log.warn("the body starts asleep, so it stays; to wake it, add " + log.name("start_awake"));

  const DropResult result = naming(request.file, [&] { return drop_body(body, obstacles, request.settings); });
  Json touching = names_of(result.on_obstacles, request);
  if (result.on_ground) touching.push_back("the ground");
  const Json json{{"at_rest", result.at_rest},
                  {"seconds", json_of(result.seconds)},
                  {"mass_kg", mass_properties(body).mass_kg},
                  {"up", json_of(result.up)},
                  {"start_m", json_of(result.start_m)},
                  {"centre_of_mass_m", json_of(result.centre_m)},
                  {"matrix", json_of(result.placement)},
                  {"lowest_m", json_of(result.lowest_m)},
                  {"tilt_degrees", json_of(result.tilt_degrees)},
                  {"speed_m_s", json_of(result.speed_m_s)},
                  {"first_contact_s", result.first_contact_s ? json_of(*result.first_contact_s) : Json()},
                  {"on_ground", result.on_ground},
                  {"on", names_of(result.on_obstacles, request)},
                  {"overlapped", names_of(result.overlapped, request)}};
  std::string text = request.file.string() +
                     (result.at_rest ? " comes to rest" : " still moves at " + to_fixed(result.speed_m_s, 3) + " m/s") +
                     " after " + to_fixed(result.seconds, 2) + " s\n  centre of mass  " + text_of(result.centre_m) +
                     ", from " + text_of(result.start_m) + "\n  lowest point    " + to_fixed(result.lowest_m, 3) +
                     " m up\n  tilt            " + to_fixed(result.tilt_degrees, 1) + " degrees\n  touching        " +
                     (touching.empty() ? "nothing" : list_of(touching));
  if (!result.overlapped.empty()) text += "\n  overlapped      " + list_of(json.at("overlapped"));
  return {json, text, request.require_rest && !result.at_rest ? Status::kCheckFailed : Status::kDone};
}

}  // namespace

Report run(const DropBody& request, const Context& context) { return run_job(request, context, drop); }

}  // namespace groundwork::jobs
