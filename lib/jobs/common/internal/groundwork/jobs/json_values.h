#pragma once

#include <nlohmann/json.hpp>

#include "groundwork/core/origin.h"
#include "groundwork/core/text.h"
#include "groundwork/mesh/engine.h"

namespace groundwork::jobs {

using Json = nlohmann::ordered_json;

// Prints 0.1f as 0.1, not as 0.10000000149; null if it is not finite.
inline Json json_of(float value) {
  const auto shortest = parse_number(to_text(value));
  return shortest ? Json(*shortest + 0.0) : Json();
}

template <typename Value>
Json json_of(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

inline Json json_of(Vec3 v) { return Json::array({json_of(v.x), json_of(v.y), json_of(v.z)}); }

inline Json json_of(Origin origin) { return Json::array({origin.x + 0.0, origin.y + 0.0, origin.z + 0.0}); }

// A local position, in stored coordinates.
inline Json json_of(Vec3 local, Origin origin) {
  Json json = json_of(local);
  for (int axis = 0; axis < 3; ++axis) {
    if (origin[axis] != 0) json[axis] = std::round((origin[axis] + local[axis]) * 1e5) / 1e5;
  }
  return json;
}

inline Json json_of(const Box& box) { return {{"min", json_of(box.min)}, {"max", json_of(box.max)}}; }

inline Json json_of(const Spawn& spawn, Origin origin = {}) {
  return {{"position", json_of(spawn.position, origin)}, {"heading", json_of(spawn.heading)}};
}

inline Json json_of(const Placement& placement) {
  const Quat q = placement.rotation;
  return {{"location", json_of(placement.location)},
          {"rotation_degrees", json_of(placement.rotation_degrees)},
          {"rotation_xyzw", {json_of(q.x), json_of(q.y), json_of(q.z), json_of(q.w)}},
          {"scale", json_of(placement.scale)}};
}

inline Vec3 vec3_of(const Json& json) {
  return {json.at(0).get<float>(), json.at(1).get<float>(), json.at(2).get<float>()};
}

inline Origin stored_point_of(const Json& json) { return {json.at(0), json.at(1), json.at(2)}; }

// Four rows of four.
inline Json json_of(const Transform& transform) {
  Json rows = Json::array();
  for (const auto& row : transform.rows) rows.push_back({row[0] + 0.0, row[1] + 0.0, row[2] + 0.0, row[3] + 0.0});
  rows.push_back({0.0, 0.0, 0.0, 1.0});
  return rows;
}

// A path need not be UTF-8, but JSON must be.
inline std::string dumped(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

inline double rounded(double value, double per_unit) { return std::round(value * per_unit) / per_unit; }

// To three figures, with at most that many decimals.
inline std::string brief(double value, int most_decimals = 9) {
  return to_fixed(
      value, value > 0 ? std::clamp(2 - static_cast<int>(std::floor(std::log10(value + 1e-12))), 0, most_decimals) : 0);
}

// In stored coordinates, if it is relative to an origin.
inline std::string text_of(Vec3 local, int decimals = 3, Origin origin = {}) {
  const Origin v = origin.is_zero() ? Origin{local.x, local.y, local.z} : origin.stored(local);
  return to_fixed(v.x, decimals) + ", " + to_fixed(v.y, decimals) + ", " + to_fixed(v.z, decimals);
}

// The texts of an array, with commas between them.
inline std::string list_of(const Json& texts) {
  std::string list;
  for (const Json& text : texts) list.append(list.empty() ? "" : ", ").append(text.get<std::string>());
  return list;
}

}  // namespace groundwork::jobs
