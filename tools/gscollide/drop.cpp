#include "groundwork/drop/drop.h"

#include <numbers>

#include "body_flags.h"
#include "commands.h"
#include "common/json_values.h"
#include "groundwork/physics/files.h"
#include "groundwork/physics/mass.h"

namespace groundwork::cli {
namespace {
namespace fs = std::filesystem;

struct Options {
  fs::path file;
  std::vector<fs::path> obstacles;
  DropSettings settings;
  float rate_hz = 240;
  bool require_rest = false;
  BodyFlags body;
};

// About X, then Y, then Z.
Quat rotation_of(Vec3 degrees) {
  Quat rotation;
  for (int axis = 0; axis < 3; ++axis) {
    const float half = degrees[axis] * std::numbers::pi_v<float> / 360;
    Vec3 v;
    v[axis] = std::sin(half);
    rotation = Quat{std::cos(half), v.x, v.y, v.z} * rotation;
  }
  return rotation;
}

Json names_of(const std::vector<std::size_t>& indices, const Options& options) {
  Json names = Json::array();
  for (const std::size_t index : indices) names.push_back(options.obstacles[index].string());
  return names;
}

std::string list_of(const Json& names) {
  std::string text;
  for (const Json& name : names) text.append(text.empty() ? "" : ", ").append(name.get<std::string>());
  return text.empty() ? "nothing" : text;
}

ExitCode drop(const Options& options, Console& console) {
  Body body = read_physics_file(options.file);
  body.properties = options.body.applied_to(body.properties, options.body.file());
  std::vector<Body> obstacles;
  obstacles.reserve(options.obstacles.size());
  for (const fs::path& path : options.obstacles) obstacles.push_back(read_physics_file(path));
  if (!body.properties.simulate) console.info("The body is not simulated; dropping it as if it were");
  if (body.properties.start_kinematic)
    console.warn("the body starts kinematic, so it stays; --no-start-kinematic lets it go");
  if (!body.properties.start_awake) console.warn("the body starts asleep, so it stays; --start-awake wakes it");

  DropSettings settings = options.settings;
  settings.step_s = 1 / options.rate_hz;
  DropResult result;
  try {
    result = drop_body(body, obstacles, settings);
  } catch (const Error& error) {
    throw Error(error.kind(), error.cause(), options.file, error.position());
  }
  Json touching = names_of(result.on_obstacles, options);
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
                  {"on", names_of(result.on_obstacles, options)},
                  {"overlapped", names_of(result.overlapped, options)}};
  std::string text = options.file.string() +
                     (result.at_rest ? " comes to rest" : " still moves at " + to_fixed(result.speed_m_s, 3) + " m/s") +
                     " after " + to_fixed(result.seconds, 2) + " s\n  centre of mass  " + text_of(result.centre_m) +
                     ", from " + text_of(result.start_m) + "\n  lowest point    " + to_fixed(result.lowest_m, 3) +
                     " m up\n  tilt            " + to_fixed(result.tilt_degrees, 1) + " degrees\n  touching        " +
                     list_of(touching);
  if (!result.overlapped.empty()) text += "\n  overlapped      " + list_of(json.at("overlapped"));
  console.result(json, text);
  return options.require_rest && !result.at_rest ? kCheckFailed : kDone;
}

}  // namespace

void add_drop(Program& program) {
  Command& command =
      program.add("drop", "Let a body fall in Bullet, and see where it comes to rest",
                  {"gscollide drop Chair.physics.json --rotate 20,0,10",
                   "gscollide drop Ball.physics.json --onto Pot.physics.json --require-rest",
                   "gscollide drop Crate.physics.json --onto Flat.physics.json --at 1,2,1.5 --ground none"});
  auto& options = command.options<Options>();
  DropSettings& settings = options.settings;
  command.positional("BODY", options.file, "A .physics.json");
  command.repeatable("--onto,--into", "FILE", "A .physics.json that stays where it is; may be repeated",
                     [&options](const std::string& text) { options.obstacles.emplace_back(text); });
  command.number("--height", "M", settings.height_m, {0, 1e6}, "How far above the ground, or the obstacles, it starts");
  command.option("--at", "X,Y,Z", "Start with its middle here instead, in metres",
                 [&settings](const std::string& text) { settings.start_m = point_of(text); });
  command.option("--rotate", "X,Y,Z", "Turn it first, by degrees about X, then Y, then Z",
                 [&settings](const std::string& text) { settings.rotation = rotation_of(point_of(text)); });
  command.option("--velocity", "X,Y,Z", "Throw it, in m/s",
                 [&settings](const std::string& text) { settings.velocity_m_s = point_of(text); });
  command.option("--spin", "X,Y,Z", "Spin it, in degrees a second",
                 [&settings](const std::string& text) { settings.spin_deg_s = point_of(text); });
  command.option("--ground", "M|none", "The height of the ground plane (default: under the obstacles, or 0)",
                 [&settings](const std::string& text) {
                   settings.has_ground = to_lower(text) != "none";
                   if (settings.has_ground) settings.ground_m = number_in(text, {-1e8, 1e8});
                 });
  command.number("--seconds", "S", settings.longest_s, {0, 3600}, "Give up after this long");
  command.number("--rate", "HZ", options.rate_hz, {1, 10'000}, "Steps a second");
  command.flag("--require-rest", options.require_rest, "Exit with 1 if it does not come to rest");
  options.body.add_all_flags(command);
  command.junit_flag();
  command.on_run([&options](Console& console) { return drop(options, console); });
}

}  // namespace groundwork::cli
