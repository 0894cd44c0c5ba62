#include "groundwork/physics/probe.h"

#include <sstream>

#include "commands.h"
#include "common/choice.h"
#include "common/json_values.h"
#include "groundwork/physics/files.h"

namespace groundwork::cli {
namespace {
namespace fs = std::filesystem;

constexpr double kStepS = 1 / 60.0;

struct Options {
  std::vector<fs::path> files;
  std::vector<Probe> probes;
  GatherSettings settings;
  std::optional<Vec3> centre, ground_normal;
  Vec3 motion;
  int steps = 1;
  bool sweep = false;
};

Vec3 point_in(const std::vector<double>& numbers, std::size_t first) {
  return {static_cast<float>(numbers[first]), static_cast<float>(numbers[first + 1]),
          static_cast<float>(numbers[first + 2])};
}

Probe probe_of(const std::string& text, std::size_t count) {
  const std::vector<double> numbers = numbers_of(text, count);
  if (!(static_cast<float>(numbers.back()) > 0)) throw Error(ErrorKind::kUsage, "the radius must be above 0");
  return {point_in(numbers, 0), point_in(numbers, count - 4), static_cast<float>(numbers.back())};
}

void set_ground(const std::string& text, Options& options) {
  const auto numbers = parse_numbers(text);
  if (numbers && (numbers->size() == 3 || numbers->size() == 6)) {
    options.settings.ground = GroundMode::kSupplied;
    options.settings.ground_hit.point = point_in(numbers_of(text, numbers->size()), 0);
    if (numbers->size() == 6) options.ground_normal = point_in(*numbers, 3);
  } else if (text == "ray" || text == "none") {
    options.settings.ground = text == "ray" ? GroundMode::kRay : GroundMode::kAbsent;
  } else {
    throw Error(ErrorKind::kUsage, "expected ray, none, X,Y,Z or X,Y,Z,NX,NY,NZ, not " + quote(text));
  }
}

void check_channels(const GatherSettings& settings, const std::vector<Body>& bodies) {
  std::vector<std::string> names = settings.object_types;
  names.push_back(settings.channel);
  for (const std::string& name : names) {
    const auto knows = [&](const Body& body) { return filter_of(body.properties).responses.contains(name); };
    if (std::none_of(bodies.begin(), bodies.end(), knows)) {
      throw Error(ErrorKind::kUsage, quote(name) + " is no channel; `gscollide responses` lists them");
    }
  }
}

Vec3 middle_of(const std::vector<PushedProbe>& probes) {
  Vec3 sum;
  for (const PushedProbe& pushed : probes) sum += pushed.probe.from + pushed.probe.to;
  return sum / (2.f * probes.size());
}

std::string report_gathered(const Gathering& gathering, const std::vector<Body>& bodies, const Options& options,
                            Json& json) {
  json["gathered"] = Json::array();
  std::size_t stand_ins = 0;
  for (const GatheredShape& shape : gathering.shapes()) {
    const ShapeGeometry& stored = bodies[shape.body].shapes[shape.shape].geometry;
    stand_ins += stored.index() != shape.geometry.index();
    json["gathered"].push_back({{"file", options.files[shape.body].string()},
                                {"shape", shape.shape},
                                {"type", kind_name(stored)},
                                {"acts_as", kind_name(shape.geometry)}});
  }
  std::string text =
      "Gathered " + with_commas(gathering.shapes().size()) + (gathering.shapes().size() == 1 ? " shape" : " shapes");
  if (stand_ins > 0) text += "; hulls that act as a box or a sphere: " + with_commas(stand_ins);
  json["ground"] = nullptr;
  if (!gathering.ground()) return text + "; no ground";
  const BoxShape& ground = *gathering.ground();
  const Vec3 normal = rotated_axes(ground.rotation)[2], point = ground.centre + normal * (ground.size.z / 2);
  json["ground"] = {{"point", json_of(point)}, {"normal", json_of(normal)}};
  return text + "; ground at " + text_of(point);
}

ExitCode probe(const Options& options, Console& console) {
  if (options.probes.empty() && !options.centre) {
    throw Error(ErrorKind::kUsage, "give a --sphere, a --capsule or a --centre; see --help");
  }
  std::vector<Body> bodies;
  bodies.reserve(options.files.size());
  std::vector<PlacedBody> world;
  for (const fs::path& path : options.files) {
    const Body& body = bodies.emplace_back(read_physics_file(path));
    const Transform turn = to_z_up_metres({bodies.front().frame.up, 1}).inverse() * to_z_up_metres({body.frame.up, 1});
    world.push_back({&body, body.frame.up == bodies.front().frame.up ? Transform{} : turn});
    const auto is_mesh = [](const Shape& shape) { return std::holds_alternative<MeshShape>(shape.geometry); };
    if (std::any_of(body.shapes.begin(), body.shapes.end(), is_mesh)) {
      console.warn(path.string() + " has a triangle mesh, which only the ray for the ground meets");
    }
  }
  GatherSettings settings = options.settings;
  settings.up = bodies.front().frame.up;
  settings.ground_hit.normal = options.ground_normal.value_or(settings.up);
  check_channels(settings, bodies);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const std::string type = filter_of(bodies[i].properties).object_type.name;
    if (std::count(settings.object_types.begin(), settings.object_types.end(), type) > 0) continue;
    console.info(options.files[i].string() + " is a " + type + ", which --object-types leaves out");
  }

  Gathering gathering(settings);
  std::vector<PushedProbe> probes;
  for (const Probe& start : options.probes) probes.push_back({start});
  const Vec3 stride = options.motion / options.steps;
  int gatherings = 0;
  for (int step = 0; step < options.steps; ++step) {
    gatherings += gathering.update(world, options.centre ? *options.centre : middle_of(probes), step * kStepS);
    for (PushedProbe& pushed : probes) {
      const auto [from, to, radius] = pushed.probe;
      const PushedProbe next = options.sweep ? gathering.sweep(pushed.probe, stride)
                                             : gathering.push_out({from + stride, to + stride, radius});
      pushed = {next.probe, pushed.touched || next.touched, next.is_free};
    }
  }

  Json json{{"gatherings", gatherings}};
  std::string text = report_gathered(gathering, bodies, options, json);
  json["probes"] = Json::array();
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const auto& [end, touched, is_free] = probes[i];
    const bool is_sphere = end.from == end.to;
    const Vec3 push = touched ? end.from - options.probes[i].from - options.motion : Vec3{};
    Json& entry = json["probes"].emplace_back(is_sphere ? Json{{"centre", json_of(end.from)}}
                                                        : Json{{"from", json_of(end.from)}, {"to", json_of(end.to)}});
    entry.update({{"radius", json_of(end.radius)},
                  {"touched", touched},
                  {"free", is_free},
                  {"push", json_of(push)},
                  {"clearance_m", json_of(gathering.clearance(end))}});
    text += (is_sphere ? "\n  sphere at " : "\n  capsule from ") + text_of(end.from) +
            (is_sphere ? "" : " to " + text_of(end.to)) +
            (!is_free  ? ": stuck inside"
             : touched ? ": pushed by " + text_of(push)
                       : ": untouched");
  }
  console.result(json, text);
  return kDone;
}

}  // namespace

void add_probe(Program& program) {
  Command& command =
      program.add("probe", "Push spheres and capsules out of nearby shapes, as a hair solver does",
                  {"gscollide probe Flat.physics.json --sphere 1,2,1.5,0.05",
                   "gscollide probe Flat.physics.json --capsule 0,0,1,0,0,1.3,0.02 --move 1.5,0,0 --sweep"});
  auto& options = command.options<Options>();
  GatherSettings& settings = options.settings;
  command.positionals("FILE", options.files,
                      "The world: .physics.json files. Places are in metres, along the first's axes");
  command.repeatable("--sphere", "X,Y,Z,R", "A probe; may be repeated",
                     [&options](const std::string& text) { options.probes.push_back(probe_of(text, 4)); });
  command.repeatable("--capsule", "X,Y,Z,X,Y,Z,R", "A probe, by the centres of its caps; may be repeated",
                     [&options](const std::string& text) { options.probes.push_back(probe_of(text, 7)); });
  command.option("--move", "X,Y,Z", "Move the probes by this",
                 [&options](const std::string& text) { options.motion = point_of(text); });
  command.number("--steps", "N", options.steps, {1, 100'000}, "In this many steps of 1/60 s");
  command.flag("--sweep", options.sweep, "Sweep each step, so that no probe passes through a thin wall");
  command.option("--centre", "X,Y,Z", "Gather around this point (default: the middle of the probes)",
                 [&options](const std::string& text) { options.centre = point_of(text); });
  command.number("--radius", "M", settings.radius_m, {1e-6, 1e6}, "Gather within this distance");
  command.number("--interval", "S", settings.interval_s, {0, 1e6}, "Gather again after this long");
  command.option("--object-types", "LIST", "Gather bodies of these channels (default WorldStatic,WorldDynamic)",
                 [&settings](const std::string& text) {
                   settings.object_types.clear();
                   std::istringstream list(text);
                   for (std::string name; std::getline(list >> std::ws, name, ',');)
                     settings.object_types.push_back(name);
                 });
  command.option("--channel", "NAME", "Gather only bodies that block this channel (default Pawn)",
                 [&settings](const std::string& text) { settings.channel = text; });
  command.option("--hulls", "MODE", "A hull acts as its planes (default), box, sphere, or none",
                 [&settings](const std::string& text) {
                   settings.hulls = choice_of<HullMode>(text, {"planes", "box", "sphere", "none"});
                 });
  command.number("--max-planes", "N", settings.max_planes, {0, 1e6}, "A hull of more planes acts as its box");
  command.option("--ground", "WHAT", "ray (default), none, or a hit: X,Y,Z[,NX,NY,NZ]",
                 [&options](const std::string& text) { set_ground(text, options); });
  command.on_run([&options](Console& console) { return probe(options, console); });
}

}  // namespace groundwork::cli
