#include "orientation.h"

#include <map>
#include <numbers>

namespace groundwork::jobs {
namespace {

constexpr const char* kUpEvidence[] = {"given", "hint", "convention", "geometry"};
constexpr const char* kScaleEvidence[] = {"none",  "given",  "ceiling",        "doors",
                                          "steps", "tables", "scanner_height", "extent"};

std::string words_for(const Json& evidence) {
  static const std::map<std::string, std::string> kWords{{"given", "as given"},
                                                         {"hint", "from the hint"},
                                                         {"convention", "as in most files"},
                                                         {"geometry", "from the scene's shape"},
                                                         {"ceiling", "from the ceiling's height"},
                                                         {"scanner_height", "from the scanner's height"},
                                                         {"doors", "from the height of doors"},
                                                         {"steps", "from the rise of steps"},
                                                         {"tables", "from the height of tables"},
                                                         {"extent", "from the scene's size"},
                                                         {"settings", "from the settings file"},
                                                         {"known_length", "from the known length"},
                                                         {"spz_extension", "from the file's own statement"},
                                                         {"marble", "from Marble's description"},
                                                         {"xgrids", "from XGRIDS's poses"},
                                                         {"cameras", "from the cameras"},
                                                         {"map_coordinates", "as in map coordinates"},
                                                         {"mesh", "from the mesh"}};
  return kWords.at(evidence.get<std::string>());
}

double tilt_degrees(Vec3 up) { return std::acos(std::min(1.f, dot(up, nearest_axis(up)))) * 180 / std::numbers::pi; }

std::string axis_name(Vec3 up) {
  const Vec3 axis = nearest_axis(up);
  return {axis.x + axis.y + axis.z < 0 ? '-' : '+', axis.x != 0 ? 'x' : axis.y != 0 ? 'y' : 'z'};
}

std::string describe_range(const Json& json) {
  const Json& range = json.at("scale_range");
  return to_text(range.at(0).get<double>()) + " to " + to_text(range.at(1).get<double>()) + " m";
}

}  // namespace

void add_orientation(const Orientation& orientation, Json& json) {
  json["up"] = json_of(orientation.frame.up);
  json["up_sure"] = orientation.up_is_sure;
  json["up_evidence"] = kUpEvidence[static_cast<int>(orientation.up_evidence)];
  json["other_up"] = orientation.other_up ? json_of(*orientation.other_up) : Json();
  json["metres_per_unit"] = orientation.frame.metres_per_unit;
  json["suggested_metres_per_unit"] = json_of(orientation.suggested_metres_per_unit);
  json["scale_sure"] = orientation.scale_is_sure;
  json["scale_evidence"] = kScaleEvidence[static_cast<int>(orientation.scale_evidence)];
  json["cameras_fit"] = orientation.viewpoints_fit;
  json["scale_range"] = json_of(orientation.scale_range);
}

Vec3 nearest_axis(Vec3 direction) {
  int axis = 0;
  for (int other = 1; other < 3; ++other) axis = std::abs(direction[other]) > std::abs(direction[axis]) ? other : axis;
  Vec3 nearest;
  nearest[axis] = std::copysign(1.0f, direction[axis]);
  return nearest;
}

std::string describe_up(Vec3 up) {
  const double tilt = tilt_degrees(up);
  return axis_name(up) + (tilt < 0.05 ? "" : ", tilted by " + to_fixed(tilt, 1) + " degrees (" + text_of(up) + ")");
}

std::string setting_for_up(Vec3 up, const Log& log) {
  constexpr double kHarmlessDegrees = 1;
  return log.name("up") + " " +
         (tilt_degrees(up) < kHarmlessDegrees ? axis_name(up)
                                              : to_fixed(up.x, 3) + "," + to_fixed(up.y, 3) + "," + to_fixed(up.z, 3));
}

std::string explain_up(const Json& json) {
  return describe_up(vec3_of(json.at("up"))) + (json.at("up_sure") == true ? ", " : "; a guess, ") +
         words_for(json.at("up_evidence"));
}

std::string explain_scale(const Json& json) {
  const std::string unit = "a unit is " + std::string(json.at("scale_sure") == true ? "" : "taken as ") +
                           to_text(json.at("metres_per_unit").get<float>()) + " m";
  if (json.at("scale_sure") == true) return unit + ", " + words_for(json.at("scale_evidence"));
  if (json.at("scale_evidence") == "map_coordinates") return unit + ", as in most maps; in a map in feet, it is 0.3048";
  if (json.at("scale_range").is_null()) return unit + "; nothing in the scan tells";
  return unit + "; it may be " + describe_range(json) + ", " + words_for(json.at("scale_evidence"));
}

void warn_of_doubts(const Json& json, Log& log) {
  if (json.at("cameras_fit") == false) {
    log.warn(
        "the cameras lie outside the scan, so they are not used; it may have been moved since it was trained. To use "
        "others, add " +
        log.name("cameras") + " FILE");
  }
  if (!json.at("up_sure").get<bool>()) {
    const Vec3 up = vec3_of(json.at("up"));
    const Vec3 other = json.at("other_up").is_null() ? -up : vec3_of(json.at("other_up"));
    log.warn("unsure which way is up; the best guess is " + describe_up(up) + ", " + words_for(json.at("up_evidence")) +
             ". If that is right, add " + setting_for_up(up, log) + "; if not, try " + setting_for_up(other, log));
  }
  if (const Json& suggested = json.at("suggested_metres_per_unit"); !suggested.is_null()) {
    const bool small = suggested.get<double>() > json.at("metres_per_unit").get<double>();
    log.warn(std::string("the scale looks wrong: the scene is too ") + (small ? "small" : "large") +
             " for a place that people walk in, and a unit is more likely " + describe_range(json) +
             ". Measure it with " + log.name("known_length") + ", or try about " + log.name("metres_per_unit") + " " +
             to_text(suggested.get<double>()));
  }
}

Json stored_report(const MeshFile& file) {
  const std::optional<CacheStamp> stamp = inspect_mesh_output(file.files.front()).stamp;
  const Json report = stamp ? Json::parse(stamp->note, nullptr, false) : Json();
  return report.is_object() ? report : Json::object();
}

bool is_from_unknown_frame(const MeshFile& file) {
  return file.format == MeshFormat::kGltf && file.from_scan == Transform{} &&
         inspect_mesh_output(file.files.front()).origin != MeshOrigin::kCache;
}

std::optional<Frame> working_frame(const MeshFile& file, Log& log) {
  if (!file.frame) return file.frame;
  Json report = stored_report(file);
  const Json working = report["working_metres_per_unit"], stated = report["metres_per_unit"];
  if (!working.is_number() || !stated.is_number() || working == stated) return file.frame;
  const double ratio = working.get<double>() / stated.get<double>();
  if (!std::isnormal(ratio) || ratio < 0) return file.frame;
  log.info("Taking a unit as " + to_text(working.get<double>()) + " m, as generate did; " +
           log.name("metres_per_unit") + " sets it");
  return Frame{file.frame->up, file.frame->metres_per_unit * ratio};
}

}  // namespace groundwork::jobs
