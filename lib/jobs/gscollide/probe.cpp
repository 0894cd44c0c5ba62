#include "groundwork/jobs/gscollide.h"
#include "groundwork/jobs/log.h"
#include "groundwork/physics/files.h"

namespace groundwork::jobs {
namespace {

constexpr double kStepS = 1 / 60.0;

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

std::string report_gathered(const Gathering& gathering, const std::vector<Body>& bodies, const ProbeShapes& request,
                            Json& json) {
  json["gathered"] = Json::array();
  std::size_t stand_ins = 0;
  for (const GatheredShape& shape : gathering.shapes()) {
    const ShapeGeometry& stored = bodies[shape.body].shapes[shape.shape].geometry;
    stand_ins += stored.index() != shape.geometry.index();
    json["gathered"].push_back({{"file", request.files[shape.body].string()},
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

Result probe(const ProbeShapes& request, Log& log) {
  if (request.files.empty()) throw misuse("`files` is empty");
  if (request.probes.empty() && !request.centre) throw misuse("give `probes` or a `centre`");
  if (request.steps < 1) throw misuse("`steps` must be at least 1");
  std::vector<Body> bodies;
  bodies.reserve(request.files.size());
  std::vector<PlacedBody> world;
  for (const Path& path : request.files) {
    const Body& body = bodies.emplace_back(read_physics_file(path));
    const Transform turn = to_z_up_metres({bodies.front().frame.up, 1}).inverse() * to_z_up_metres({body.frame.up, 1});
    world.push_back({&body, body.frame.up == bodies.front().frame.up ? Transform{} : turn});
    const auto is_mesh = [](const Shape& shape) { return std::holds_alternative<MeshShape>(shape.geometry); };
    if (std::any_of(body.shapes.begin(), body.shapes.end(), is_mesh)) {
      log.warn(path.string() +
               " has a triangle mesh, which only the ray for the ground meets; for shapes that all probes meet, run "
               "`gscollide shapes " +
               log.name("kind") + " auto`");
    }
  }
  GatherSettings settings = request.settings;
  settings.up = bodies.front().frame.up;
  settings.ground_hit.normal = request.ground_normal.value_or(settings.up);
  check_channels(settings, bodies);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const std::string type = filter_of(bodies[i].properties).object_type.name;
    if (std::count(settings.object_types.begin(), settings.object_types.end(), type) > 0) continue;
    log.info(request.files[i].string() + " is a " + type + ", which " + log.name("object_types") + " leaves out");
  }

  Gathering gathering(settings);
  std::vector<PushedProbe> probes;
  for (const Probe& start : request.probes) probes.push_back({start});
  const Vec3 stride = request.motion / request.steps;
  int gatherings = 0;
  for (int step = 0; step < request.steps; ++step) {
    gatherings += gathering.update(world, request.centre ? *request.centre : middle_of(probes), step * kStepS);
    for (PushedProbe& pushed : probes) {
      const auto [from, to, radius] = pushed.probe;
      const PushedProbe next = request.sweep ? gathering.sweep(pushed.probe, stride)
                                             : gathering.push_out({from + stride, to + stride, radius});
      pushed = {next.probe, pushed.touched || next.touched, next.is_free};
    }
  }

  Json json{{"gatherings", gatherings}};
  std::string text = report_gathered(gathering, bodies, request, json);
  json["probes"] = Json::array();
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const auto& [end, touched, is_free] = probes[i];
    const bool is_sphere = end.from == end.to;
    const Vec3 push = touched ? end.from - request.probes[i].from - request.motion : Vec3{};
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
  return {json, text};
}

}  // namespace

Report run(const ProbeShapes& request, const Context& context) { return run_job(request, context, probe); }

}  // namespace groundwork::jobs
