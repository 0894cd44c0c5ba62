#include "orientation.h"

#include <numbers>

#include "common/json_values.h"

namespace groundwork::cli {

void add_orientation(const Orientation& orientation, Json& json) {
  const auto& suggested = orientation.suggested_metres_per_unit;
  json["up"] = json_of(orientation.frame.up);
  json["up_sure"] = orientation.up_is_sure;
  json["metres_per_unit"] = orientation.frame.metres_per_unit;
  json["suggested_metres_per_unit"] = suggested ? Json(*suggested) : Json();
}

std::string describe_up(const Json& json) {
  const auto components = json.at("up").get<std::array<float, 3>>();
  const Vec3 up{components[0], components[1], components[2]};
  int axis = 0;
  for (int other = 1; other < 3; ++other) axis = std::abs(up[other]) > std::abs(up[axis]) ? other : axis;
  const double tilt_degrees = std::acos(std::min(1.f, std::abs(up[axis]))) * 180 / std::numbers::pi;
  const std::string name{up[axis] < 0 ? '-' : '+', static_cast<char>('x' + axis)};
  return tilt_degrees < 0.05 ? name
                             : name + ", tilted by " + to_fixed(tilt_degrees, 1) + " degrees (" + text_of(up) + ")";
}

void warn_of_doubts(const Json& json, Console& console) {
  if (!json.at("up_sure").get<bool>()) {
    console.warn("unsure which way is up; the best guess is " + describe_up(json) + "; --up sets it");
  }
  if (const Json& suggested = json.at("suggested_metres_per_unit"); !suggested.is_null()) {
    const bool small = suggested.get<double>() > json.at("metres_per_unit").get<double>();
    console.warn(std::string("the scale looks wrong: the scene is too ") + (small ? "small" : "large") +
                 " for a place that people walk in; try about --metres-per-unit " + to_text(suggested.get<double>()));
  }
}

std::optional<Frame> working_frame(const MeshFile& file, Console& console) {
  const std::optional<CacheStamp> stamp = inspect_mesh_output(file.files.front()).stamp;
  if (!file.frame || !stamp) return file.frame;
  Json report = Json::parse(stamp->note, nullptr, false);
  if (!report.is_object()) return file.frame;
  const Json working = report["working_metres_per_unit"], stated = report["metres_per_unit"];
  if (!working.is_number() || !stated.is_number() || working == stated) return file.frame;
  const double ratio = working.get<double>() / stated.get<double>();
  if (!std::isnormal(ratio) || ratio < 0) return file.frame;
  console.info("Taking a unit as " + to_text(working.get<double>()) + " m, as generate did; --metres-per-unit sets it");
  return Frame{file.frame->up, file.frame->metres_per_unit * ratio};
}

}  // namespace groundwork::cli
