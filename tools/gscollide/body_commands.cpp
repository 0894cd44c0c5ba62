#include <numbers>
#include <sstream>

#include "commands.h"

namespace groundwork::cli {
namespace {

void add_shapes(Program& program) {
  Command& command =
      program.add("shapes", "Fit simple shapes to a mesh or a scan, and give them physics properties",
                  {"gscollide shapes Kettle.obj --simulate --mass 1.2 --preview Kettle.png",
                   "gscollide shapes Chair.glb --max-shapes 16 --engine unreal -o out/Chair.glb",
                   "gscollide shapes Fox.glb --per-bone", "gscollide shapes Flat.sog -o Flat.shapes.obj"});
  auto& request = command.request<jobs::FitShapes>();
  command.positional("INPUT", request.input, "glTF, GLB, OBJ, PLY, STL or FBX; splats; or a folder of them");
  command.path("-o,--output", request.output,
               "A .physics.json, .obj, .glb, .urdf or .mjcf (default <Name>.physics.json)");
  command.value("--engine", "NAME", request.engine,
                "Write a .glb with khr (default) or omi extensions, or godot or unreal names", parse_physics_dialect);
  command.path("--preview", request.preview, "Also draw the shapes over the input, as PNG");
  command.option(
      "--kind", "KIND", "auto, box, sphere, capsule, cylinder, hull, decompose or mesh (default auto; mesh if static)",
      [&request](const std::string& text) {
        request.kind =
            choice_of<ShapeKind>(text, {"auto", "box", "sphere", "capsule", "hull", "decompose", "mesh", "cylinder"});
      });
  command.option("--as", "WHAT", "auto (default), prop or room", [&request](const std::string& text) {
    request.subject = choice_of<jobs::FitShapes::Subject>(text, {"auto", "prop", "room"});
  });
  command.flag("--per-bone", request.per_bone, "Fit a capsule or a hull to each bone of a skinned mesh");
  command.flag("--per-node", request.per_node, "Give each node, such as a lid or a wheel, shapes of its own");
  command.value("--stairs", "steps|ramps", request.ramps,
                "Fit stairs as they are, or lay ramps over them (default steps)", [](const std::string& text) {
                  return choice_of<Stairs>(text, {"steps", "ramps"}) == Stairs::kRamps;
                });
  command.name_setting("ramps", "--stairs ramps");
  command.option(
      "--tolerance", "M|N%", "How far shapes may stand off the surface (default: few for a prop, 0.1 in a room)",
      [&request](const std::string& text) {
        request.tolerance_is_percent = text.ends_with('%');
        request.tolerance = request.tolerance_is_percent ? number_in(text.substr(0, text.size() - 1), {0, 100})
                                                         : number_in(text, {0, 1e9});
      });
  command.number("--max-shapes", "N", request.max_shapes, {1, 100'000}, "A hard cap (default 32; 1000 for a room)");
  command.number("--max-vertices", "N", request.hull.max_vertices, {4, 1024}, "Of a hull");
  command.number("--max-planes", "N", request.hull.max_planes, {4, 2048}, "Of a hull");
  add_frame_flags(command, request.frame);
  add_scan_flags(command, request.scan);
  add_body_flags(command, request.body, true);
  command.overwrite_flag(request.overwrite_edited);
  add_format_flag(command, request.format, "json|obj|glb|urdf|mjcf");
  add_build_flags(command, request.build);
}

Probe probe_of(const std::string& text, std::size_t count) {
  const std::vector<double> numbers = numbers_of(text, count);
  if (!(static_cast<float>(numbers.back()) > 0)) throw Error(ErrorKind::kUsage, "the radius must be above 0");
  return {point_in(numbers, 0), point_in(numbers, count - 4), static_cast<float>(numbers.back())};
}

void set_ground(const std::string& text, jobs::ProbeShapes& request) {
  const auto numbers = parse_numbers(text);
  if (numbers && (numbers->size() == 3 || numbers->size() == 6)) {
    request.settings.ground = GroundMode::kSupplied;
    request.settings.ground_hit.point = point_in(numbers_of(text, numbers->size()), 0);
    if (numbers->size() == 6) request.ground_normal = point_in(*numbers, 3);
  } else if (text == "ray" || text == "none") {
    request.settings.ground = text == "ray" ? GroundMode::kRay : GroundMode::kAbsent;
  } else {
    expected("ray, none, X,Y,Z or X,Y,Z,NX,NY,NZ", text);
  }
}

void add_probe(Program& program) {
  Command& command =
      program.add("probe", "Push spheres and capsules out of nearby shapes, as a hair solver does",
                  {"gscollide probe Flat.physics.json --sphere 1,2,1.5,0.05",
                   "gscollide probe Flat.physics.json --capsule 0,0,1,0,0,1.3,0.02 --move 1.5,0,0 --sweep"});
  auto& request = command.request<jobs::ProbeShapes>();
  GatherSettings& settings = request.settings;
  command.positionals("FILE", request.files,
                      "The world: .physics.json files. Places are in metres, along the first's axes");
  command.repeatable("--sphere", "X,Y,Z,R", "A probe; may be repeated",
                     [&request](const std::string& text) { request.probes.push_back(probe_of(text, 4)); });
  command.repeatable("--capsule", "X,Y,Z,X,Y,Z,R", "A probe, by the centres of its caps; may be repeated",
                     [&request](const std::string& text) { request.probes.push_back(probe_of(text, 7)); });
  command.name_setting("probes", "a --sphere, a --capsule");
  command.value("--move", "X,Y,Z", request.motion, "Move the probes by this", point_of);
  command.number("--steps", "N", request.steps, {1, 100'000}, "In this many steps of 1/60 s");
  command.flag("--sweep", request.sweep, "Sweep each step, so that no probe passes through a thin wall");
  command.value("--centre", "X,Y,Z", request.centre, "Gather around this point (default: the middle of the probes)",
                point_of);
  command.number("--radius", "M", settings.radius_m, {1e-6, 1e6}, "Gather within this distance");
  command.number("--interval", "S", settings.interval_s, {0, 1e6}, "Gather again after this long");
  command.option("--object-types", "LIST", "Gather bodies of these channels (default WorldStatic,WorldDynamic)",
                 [&settings](const std::string& text) {
                   settings.object_types.clear();
                   std::istringstream list(text);
                   for (std::string name; std::getline(list >> std::ws, name, ',');)
                     settings.object_types.push_back(name);
                 });
  command.value("--channel", "NAME", settings.channel, "Gather only bodies that block this channel (default Pawn)");
  command.option("--hulls", "MODE", "A hull acts as its planes (default), box, sphere, or none",
                 [&settings](const std::string& text) {
                   settings.hulls = choice_of<HullMode>(text, {"planes", "box", "sphere", "none"});
                 });
  command.number("--max-planes", "N", settings.max_planes, {0, 1e6}, "A hull of more planes acts as its box");
  command.option("--ground", "WHAT", "ray (default), none, or a hit: X,Y,Z[,NX,NY,NZ]",
                 [&request](const std::string& text) { set_ground(text, request); });
}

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

void add_drop(Program& program) {
  Command& command =
      program.add("drop", "Let a body fall in Bullet, and see where it comes to rest",
                  {"gscollide drop Chair.physics.json --rotate 20,0,10",
                   "gscollide drop Ball.physics.json --onto Pot.physics.json --require-rest",
                   "gscollide drop Crate.physics.json --onto Flat.physics.json --at 1,2,1.5 --ground none"});
  auto& request = command.request<jobs::DropBody>();
  DropSettings& settings = request.settings;
  command.positional("BODY", request.file, "A .physics.json");
  command.values("--onto,--into", "FILE", request.obstacles, "A .physics.json that stays where it is; may be repeated");
  command.number("--height", "M", settings.height_m, {0, 1e6}, "How far above the ground, or the obstacles, it starts");
  command.value("--at", "X,Y,Z", settings.start_m, "Start with its middle here instead, in metres", point_of);
  command.option("--rotate", "X,Y,Z", "Turn it first, by degrees about X, then Y, then Z",
                 [&settings](const std::string& text) { settings.rotation = rotation_of(point_of(text)); });
  command.value("--velocity", "X,Y,Z", settings.velocity_m_s, "Throw it, in m/s", point_of);
  command.value("--spin", "X,Y,Z", settings.spin_deg_s, "Spin it, in degrees a second", point_of);
  command.option("--ground", "M|none", "The height of the ground plane (default: under the obstacles, or 0)",
                 [&settings](const std::string& text) {
                   settings.has_ground = to_lower(text) != "none";
                   if (settings.has_ground) settings.ground_m = number_in(text, {-1e8, 1e8});
                 });
  command.number("--seconds", "S", settings.longest_s, {0, 3600}, "Give up after this long");
  command.value("--rate", "HZ", settings.step_s, "Steps a second (default 240)", [](const std::string& text) {
    return 1 / static_cast<float>(number_in(text, {1, 10'000}));
  });
  command.flag("--require-rest", request.require_rest, "Exit with 1 if it does not come to rest");
  command.name_setting("start_kinematic=false", "--no-start-kinematic");
  add_body_flags(command, request.body, true);
  command.junit_flag();
}

void add_responses(Program& program) {
  Command& command = program.add("responses", "Print which presets or bodies block, overlap and ignore each other",
                                 {"gscollide responses", "gscollide responses --body Project.body.json",
                                  "gscollide responses Door.physics.json Ghost.body.json"});
  auto& request = command.request<jobs::ListResponses>();
  command.positionals("FILE", request.files, "Physics files or body files (default: every preset)", false);
  add_body_flags(command, request.body, false);
}

}  // namespace

void add_body_commands(Program& program) {
  add_shapes(program);
  add_probe(program);
  add_drop(program);
  add_responses(program);
}

}  // namespace groundwork::cli
