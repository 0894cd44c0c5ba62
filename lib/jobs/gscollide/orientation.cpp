#include "orientation.h"

#include <numbers>

namespace groundwork::jobs {

void add_orientation(const Orientation& orientation, Json& json) {
  json["up"] = json_of(orientation.frame.up);
  json["up_sure"] = orientation.up_is_sure;
  json["metres_per_unit"] = orientation.frame.metres_per_unit;
  json["suggested_metres_per_unit"] = json_of(orientation.suggested_metres_per_unit);
}

Vec3 nearest_axis(Vec3 direction) {
  int axis = 0;
  for (int other = 1; other < 3; ++other) axis = std::abs(direction[other]) > std::abs(direction[axis]) ? other : axis;
  Vec3 nearest;
  nearest[axis] = std::copysign(1.0f, direction[axis]);
  return nearest;
}

std::string describe_up(const Json& json) {
  const auto components = json.at("up").get<std::array<float, 3>>();
  const Vec3 up{components[0], components[1], components[2]};
  const Vec3 axis = nearest_axis(up);
  const double tilt_degrees = std::acos(std::min(1.f, dot(up, axis))) * 180 / std::numbers::pi;
  const std::string name{axis.x + axis.y + axis.z < 0 ? '-' : '+', axis.x != 0 ? 'x' : axis.y != 0 ? 'y' : 'z'};
  return tilt_degrees < 0.05 ? name
                             : name + ", tilted by " + to_fixed(tilt_degrees, 1) + " degrees (" + text_of(up) + ")";
}

void warn_of_doubts(const Json& json, Log& log) {
  if (!json.at("up_sure").get<bool>()) {
    log.warn("unsure which way is up; the best guess is " + describe_up(json) + "; " + log.name("up") + " sets it");
  }
  if (const Json& suggested = json.at("suggested_metres_per_unit"); !suggested.is_null()) {
    const bool small = suggested.get<double>() > json.at("metres_per_unit").get<double>();
    log.warn(std::string("the scale looks wrong: the scene is too ") + (small ? "small" : "large") +
             " for a place that people walk in; try about " + log.name("metres_per_unit") + " " +
             to_text(suggested.get<double>()));
  }
}

void warn_of_doubts(const Orientation& orientation, Log& log) {
  Json json;
  add_orientation(orientation, json);
  warn_of_doubts(json, log);
}

std::optional<Frame> working_frame(const MeshFile& file, Log& log) {
  const std::optional<CacheStamp> stamp = inspect_mesh_output(file.files.front()).stamp;
  if (!file.frame || !stamp) return file.frame;
  Json report = Json::parse(stamp->note, nullptr, false);
  if (!report.is_object()) return file.frame;
  const Json working = report["working_metres_per_unit"], stated = report["metres_per_unit"];
  if (!working.is_number() || !stated.is_number() || working == stated) return file.frame;
  const double ratio = working.get<double>() / stated.get<double>();
  if (!std::isnormal(ratio) || ratio < 0) return file.frame;
  log.info("Taking a unit as " + to_text(working.get<double>()) + " m, as generate did; " +
           log.name("metres_per_unit") + " sets it");
  return Frame{file.frame->up, file.frame->metres_per_unit * ratio};
}

}  // namespace groundwork::jobs
