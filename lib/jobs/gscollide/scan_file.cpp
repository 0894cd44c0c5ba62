#include "scan_file.h"

#include "groundwork/core/components.h"
#include "groundwork/core/files.h"
#include "groundwork/core/names.h"
#include "groundwork/jobs/numbers.h"
#include "groundwork/jobs/steps.h"

namespace groundwork::jobs {
namespace fs = std::filesystem;
namespace {

constexpr int kVersion = 1;
constexpr std::string_view kKindNames[] = {"place", "object"};
constexpr std::string_view kStairsNames[] = {"steps", "ramps"};

// Tells an up from a point.
struct Up {
  std::optional<Vec3>& direction;
};

// The ranges are those of the flags.
template <typename Visit>
void for_each_setting(ScanSettings& scan, const Visit& visit) {
  CollisionSettings& s = scan.collision;
  Up up{s.up};
  visit("up", up, {});
  visit("metres_per_unit", s.metres_per_unit, {1e-6, 1e6});
  visit("kind", s.kind, {});
  visit("start", s.start, {});
  visit("spawn", s.spawn, {});
  visit("bounds", s.bounds, {});
  visit("cameras", scan.cameras, {});
  visit("edits", scan.edit_files, {});
  visit("level", scan.level, {0, 63});
  visit("voxel_m", s.voxel_m, {1e-5, 100});
  visit("tolerance_m", s.tolerance_m, {0, 100});
  visit("max_triangles", s.max_triangles, {1, 4e9});
  visit("min_opacity", s.min_opacity, {0, 1});
  visit("keep_all", s.keep_all, {});
  visit("barrier", s.barrier, {});
  visit("stairs", s.stairs, {});
  visit("fog", s.fog, {});
  visit("agent_radius_m", s.agent.radius_m, {0.05, 5});
  visit("agent_height_m", s.agent.height_m, {0.1, 20});
  visit("step_height_m", s.agent.step_height_m, {0, 5});
  visit("max_slope_degrees", s.agent.max_slope_degrees, {1, 89});
  visit("aligned_to", scan.aligned_to, {});
  visit("matrix", scan.matrix, {});
  visit("matrix_is_guess", scan.is_matrix_guessed, {});
}

template <typename Value>
constexpr bool kIsOptional = requires(Value value) {
  value.has_value();
};

template <typename Value>
Json written(const Value& value, const Path& folder) {
  if constexpr (kIsOptional<Value>) {
    return value ? written(*value, folder) : Json();
  } else if constexpr (std::is_same_v<Value, Up>) {
    return written(value.direction, folder);
  } else if constexpr (std::is_same_v<Value, SceneKind>) {
    return kKindNames[static_cast<int>(value)];
  } else if constexpr (std::is_same_v<Value, Stairs>) {
    return kStairsNames[static_cast<int>(value)];
  } else if constexpr (std::is_same_v<Value, Fog>) {
    return kFogNames[static_cast<int>(value)];
  } else if constexpr (std::is_same_v<Value, Path>) {
    return value.empty() ? Json() : Json(fs::proximate(fs::absolute(value), folder).generic_string());
  } else if constexpr (std::is_same_v<Value, Paths>) {
    Json names = Json::array();
    for (const Path& path : value) names.push_back(written(path, folder));
    return names;
  } else if constexpr (std::is_same_v<Value, Box> || std::is_same_v<Value, Vec3> || std::is_same_v<Value, Spawn> ||
                       std::is_same_v<Value, float> || std::is_same_v<Value, Transform>) {
    return json_of(value);
  } else {
    return value;
  }
}

// Splats can't be sheared or mirrored.
Transform matrix_in(const JsonValue& json) {
  constexpr double kSlack = 2e-3;  // for one that was typed with three decimals
  if (json.size() != 4) json.fail("expected four rows of four numbers");
  if (json.at(3).numbers(4) != std::vector<double>{0, 0, 0, 1})
    json.at(3).fail("expected 0, 0, 0, 1; the translation belongs in the last column");
  Transform matrix;
  for (int row = 0; row < 3; ++row) std::ranges::copy(json.at(row).numbers(4), matrix.rows[row].begin());
  const double scale = matrix.scale();
  bool is_even = scale >= 1e-9 && scale <= 1e9;
  for (const auto& a : matrix.rows) {
    for (const auto& b : matrix.rows)
      is_even = is_even && std::abs((a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) / (scale * scale) - (&a == &b)) < kSlack;
  }
  if (!is_even) json.fail("it may turn, move and scale evenly, but not mirror, stretch or shear");
  return matrix;
}

template <typename Value>
void read(const JsonValue& json, Range range, Value& value) {
  if constexpr (kIsOptional<Value>) {
    read(json, range, value.emplace());
  } else if constexpr (std::is_same_v<Value, Up>) {
    if (json.is_string() && json.string() == "auto") return;
    const Vec3 v = json.is_string() ? Vec3{} : json.vec3();
    value.direction =
        parse_up(json.is_string() ? json.string() : to_text(v.x) + "," + to_text(v.y) + "," + to_text(v.z));
    // Normalising twice may change a bit, and with it the cache's key.
    if (std::abs(length(v) - 1) < 1e-6f) value.direction = v;
  } else if constexpr (std::is_same_v<Value, SceneKind>) {
    value = parse_name<SceneKind>(kKindNames, json.string());
  } else if constexpr (std::is_same_v<Value, Stairs>) {
    value = parse_name<Stairs>(kStairsNames, json.string());
  } else if constexpr (std::is_same_v<Value, Fog>) {
    value = parse_name<Fog>(kFogNames, json.string());
  } else if constexpr (std::is_same_v<Value, Box>) {
    json.allow_only({"min", "max"});
    value = {json["min"].vec3(), json["max"].vec3()};
    if (!(smallest(value.size()) > 0)) json.fail("max must be over min along every axis");
  } else if constexpr (std::is_same_v<Value, Spawn>) {
    json.allow_only({"position", "heading"});
    value = {json["position"].vec3(), json.has("heading") ? json["heading"].vec3() : Vec3{}};
  } else if constexpr (std::is_same_v<Value, Path>) {
    std::string name = json.string();
    if (name.empty()) json.fail("expected a file's name");
    std::replace(name.begin(), name.end(), '\\', '/');
    value = json.file().parent_path() / name;
  } else if constexpr (std::is_same_v<Value, Paths>) {
    for (const JsonValue& item : json.is_string() ? std::vector{json} : json.items())
      read(item, range, value.emplace_back());
  } else if constexpr (std::is_same_v<Value, Vec3>) {
    value = json.vec3();
  } else if constexpr (std::is_same_v<Value, Transform>) {
    value = matrix_in(json);
  } else if constexpr (std::is_same_v<Value, bool>) {
    value = json.boolean();
  } else {
    value = static_cast<Value>(number_in(to_text(json.number()), range, std::is_integral_v<Value>));
  }
}

Json all_of(ScanSettings settings, const Path& file) {
  Json json;
  for_each_setting(settings, [&](const char* key, const auto& value, Range) {
    json[key] = written(value, fs::absolute(file).parent_path());
  });
  return json;
}

}  // namespace

Path settings_file_of(const Path& scan) { return named_beside(scan, ".scan.json"); }

Json chosen_settings(ScanSettings settings, const std::set<std::string>& given, const Path& file) {
  const Json all = all_of(std::move(settings), file), defaults = all_of({}, file);
  Json chosen = Json::object();
  for (const auto& [key, value] : all.items()) {
    if (value != defaults.at(key) || given.contains(key)) chosen[key] = value;
  }
  return chosen;
}

void read_scan_file(const JsonValue& file, const Json& chosen, ScanSettings& settings) {
  if (file["version"].whole() != kVersion)
    file["version"].fail("this release reads version " + std::to_string(kVersion));
  std::vector<std::string> keys{"$schema", "version"};
  for_each_setting(settings, [&](const char* key, auto& value, Range range) {
    keys.emplace_back(key);
    const std::optional<JsonValue> json = file.find(key);
    if (!json || chosen.contains(key)) return;
    try {
      read(*json, range, value);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kUsage) throw;
      json->fail(error.cause());
    }
  });
  for (const std::string& key : file.keys()) {
    if (std::find(keys.begin(), keys.end(), key) == keys.end())
      file.fail("unknown key " + quote(key) + "; the keys here are " + listed(keys));
  }
}

bool update_scan_file(const Path& file, const Json& chosen) {
  const Json before = is_present(file) ? Json::parse(JsonValue::read(file).text()) : Json::object();
  Json json;
  if (before.contains("$schema")) json["$schema"] = before["$schema"];
  json["version"] = kVersion;
  const Json defaults = all_of({}, file);
  for (const auto& setting : defaults.items()) {
    const Json value = (chosen.contains(setting.key()) ? chosen : before).value(setting.key(), Json());
    if (!value.is_null()) json[setting.key()] = value;
  }
  if (nlohmann::json(json) == nlohmann::json(before)) return false;
  std::string text;
  for (const auto& [key, value] : json.items())
    text += (text.empty() ? "{\n  " : ",\n  ") + json_string(key) + ": " + dumped(value);
  write_file(file, text + "\n}\n");
  return true;
}

}  // namespace groundwork::jobs
