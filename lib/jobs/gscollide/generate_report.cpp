#include "generate_report.h"

#include "orientation.h"

namespace groundwork::jobs {
namespace {

// The step between the floats of its largest coordinate.
float precision_of(const Mesh& mesh) {
  const Box box = bounds(mesh);
  const Vec3 far = max(box.max, -box.min);
  const float largest = std::max({far.x, far.y, far.z});
  return std::nextafter(largest, kInfinity) - largest;
}

// Single precision blurs a scene that is far from its origin.
void warn_of_precision(const Json& json, Log& log) {
  constexpr double kCoarsestHarmlessM = 0.003;
  const double step_m = json.value("precision_m", 0.0);
  if (step_m <= kCoarsestHarmlessM) return;
  log.warn("the scene is so far from its origin that coordinates come in steps of " + to_fixed(100 * step_m, 1) +
           " cm, which costs accuracy; export it again with a local origin, and then run `gscollide generate`");
}

std::string describe_left_out(const Json& json) {
  constexpr std::array<std::pair<const char*, const char*>, 5> kKinds{{
      {"invalid_splats", " splats with NaN or infinite values, or no rotation"},
      {"faint_splats", " faint splats"},
      {"huge_splats", " huge splats (sky, haze)"},
      {"outside_splats", " splats outside the bounds (far background)"},
      {"floaters", " floaters"},
  }};
  std::string text;
  for (const auto& [key, words] : kKinds) {
    const auto count = json.at("left_out").at(key).get<std::size_t>();
    const bool are_points = key == kKinds[0].first && json.contains("point_cloud");
    if (count > 0) {
      text.append(text.empty() ? "" : ", ").append(with_commas(count));
      text.append(are_points ? " stray, repeated or missing points" : words);
    }
  }
  return text.empty() ? "no splats" : text;
}

}  // namespace

Json report_of(const Generated& collision, Origin origin) {
  const LeftOut& left_out = collision.left_out;
  Json json{{"splats", collision.splats},
            {"skipped", collision.skipped},
            {"triangles", collision.mesh.triangles.size()},
            {"kind", collision.is_object ? "object" : "place"}};
  add_orientation(collision, json);
  json["working_metres_per_unit"] = collision.working_metres_per_unit;
  json["spawn"] = collision.spawn ? json_of(*collision.spawn, origin) : Json();
  json["voxel_m"] = rounded(collision.voxel_m, 1e6);
  json["tolerance_m"] = rounded(collision.tolerance_m, 1e6);
  json["floor_m2"] = rounded(collision.floor_m2, 10);
  json["sealed_m2"] = rounded(collision.sealed_m2, 100);
  json["foggy_walls"] = collision.foggy_walls;
  json["flattened_walls"] = collision.flattened_walls;
  json["fog_pads"] = collision.fog_pads;
  json["left_out"] = {{"invalid_splats", collision.skipped},
                      {"faint_splats", left_out.faint_splats},
                      {"huge_splats", left_out.huge_splats},
                      {"outside_splats", left_out.outside_splats},
                      {"floaters", left_out.floaters}};
  json["blocks"] = collision.blocks.all;
  json["precision_m"] = rounded(precision_of(collision.mesh) * collision.working_metres_per_unit, 1e6);
  return json;
}

void add_seconds(const std::vector<StageTime>& stages, Json& json, Log& log) {
  double total = 0;
  for (const StageTime& time : stages) {
    json["seconds"][time.stage] = rounded(time.seconds, 1000);
    log.detail(to_fixed(time.seconds, 3) + " s " + time.stage);
    total += time.seconds;
  }
  json["seconds"]["total"] = rounded(total, 1000);
}

void warn_of_moved_spawn(const Json& json, const CollisionSettings& settings, Origin origin, Log& log) {
  constexpr double kSameSpotM = 0.01;
  if (!settings.spawn) return;
  if (const Json& spawn = json.at("spawn"); !spawn.is_null()) {
    const Vec3 moved = origin.local(stored_point_of(spawn.at("position"))) - settings.spawn->position;
    const double sideways_m =
        length(cross(moved, vec3_of(json.at("up")))) * json.at("working_metres_per_unit").get<double>();
    if (sideways_m < kSameSpotM) return;
  }
  log.warn("there is no room to stand at the spawn " + text_of(settings.spawn->position, 2, origin) +
           ", so it is not used; to point at an open floor, run `gscollide view`");
}

std::string describe_report(const Json& json, Log& log) {
  warn_of_doubts(json, log);
  warn_of_precision(json, log);
  if (json.at("kind") == "object" && !json.at("scale_range").is_null()) {
    log.warn(
        "the scan is shaped like a place, but has no floor to stand on, so it is meshed as an object. Its splats may "
        "be too small to touch each other. Check " +
        log.name("up") + " and " + log.name("metres_per_unit") + ", or if that is right, add " + log.name("kind") +
        " object");
  }
  const std::string path = json.at("output"), triangles = with_commas(json.at("triangles")) + " triangles";
  if (json.at("cached").get<bool>()) return path + " is up to date (" + triangles + "); nothing to do";
  std::string text = "Wrote " + path + ": " + triangles + " from " + with_commas(json.at("splats")) +
                     (json.contains("point_cloud") ? " points in " : " splats in ") +
                     to_fixed(json.at("seconds").at("total"), 1) + " s";
  text += "\n  up        " + explain_up(json) + "\n  scale     " + explain_scale(json);
  if (json.at("working_metres_per_unit") != json.at("metres_per_unit")) {
    text += "\n            sized as if a unit were " + to_text(json.at("working_metres_per_unit").get<double>()) + " m";
  }
  if (json.at("kind") == "object") {
    text += "\n  floor     none found, so this is the closed surface of an object";
  } else {
    text += "\n  floor     " + to_fixed(json.at("floor_m2"), 0) + " m² to stand on; " +
            to_fixed(json.at("sealed_m2"), 1) + " m² of holes sealed";
  }
  if (const Json& spawn = json.at("spawn"); !spawn.is_null())
    text += "\n  spawn     " + text_of(Vec3{}, 2, stored_point_of(spawn.at("position"))) + ", facing " +
            text_of(vec3_of(spawn.at("heading")), 2);
  if (const std::size_t walls = json.at("foggy_walls"); walls > 0) {
    const std::size_t flattened = json.at("flattened_walls");
    text += "\n  fog       on " + with_commas(walls) + (walls == 1 ? " wall, " : " walls, ");
    if (flattened > 0 && flattened < walls) text += with_commas(flattened) + " of them ";
    text += flattened == 0 ? "which may be lumpy" : "laid flat at a guessed depth";
    if (const std::size_t pads = json.at("fog_pads"); pads > 0)
      text += ", with " + with_commas(pads) + (pads == 1 ? " pad" : " pads") + " over deep fog; see " + log.name("fog");
  }
  if (const Json& ramps = json.at("ramps"); !ramps.is_null())
    text += "\n  ramps     " + (ramps == 0 ? "none, since no stairs were found" : with_commas(ramps));
  if (json.contains("sdf"))
    text += "\n  level set " + json.at("sdf").get<std::string>() + ", with voxels of " + json.at("sdf_voxel_m").dump() +
            " m";
  if (const std::size_t blocks = json.at("blocks"); blocks > 0) {
    text += "\n  blocks    " + with_commas(blocks);
    if (json.at("blocks_resumed") > 0)
      text += ", of which an earlier run made " + with_commas(json.at("blocks_resumed"));
  }
  return text + "\n  left out  " + describe_left_out(json);
}

}  // namespace groundwork::jobs
