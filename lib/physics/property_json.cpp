#include "property_json.h"

#include "groundwork/core/error.h"
#include "groundwork/core/text.h"
#include "groundwork/physics/files.h"

namespace groundwork {
namespace physics {
namespace {

using P = BodyProperties;

template <typename Value>
struct Field {
  std::string_view key;
  Value P::*member;
};

constexpr Field<bool> kSwitches[] = {{"simulate", &P::simulate},
                                     {"start_kinematic", &P::start_kinematic},
                                     {"start_awake", &P::start_awake},
                                     {"weld_to_parent", &P::weld_to_parent},
                                     {"ccd", &P::ccd},
                                     {"step_up", &P::step_up},
                                     {"always_create_physics_state", &P::always_create_physics_state},
                                     {"contact_events", &P::contact_events},
                                     {"overlap_events", &P::overlap_events},
                                     {"sleep_events", &P::sleep_events}};
constexpr Field<float> kNumbers[] = {{"linear_damping", &P::linear_damping},
                                     {"angular_damping", &P::angular_damping},
                                     {"max_angular_velocity_deg_s", &P::max_angular_velocity_deg_s},
                                     {"sleep_threshold", &P::sleep_threshold},
                                     {"stabilisation_threshold", &P::stabilisation_threshold},
                                     {"wake_counter_s", &P::wake_counter_s}};
constexpr Field<int> kCounts[] = {{"position_iterations", &P::position_iterations},
                                  {"velocity_iterations", &P::velocity_iterations}};
constexpr std::uint64_t kLargestCount = 1'000'000;

std::string_view name_of(Gravity::Kind kind) {
  return std::array{"off", "world", "vector", "point", "box"}[static_cast<int>(kind)];
}

template <typename Enum>
Enum enum_of(const JsonValue& json, Enum last) {
  using groundwork::name_of;
  using physics::name_of;
  std::string known;
  for (int i = 0; i <= static_cast<int>(last); ++i) {
    if (to_lower(json.string()) == name_of(static_cast<Enum>(i))) return static_cast<Enum>(i);
    known.append(i > 0 ? ", " : "").append(name_of(static_cast<Enum>(i)));
  }
  json.fail(quote(json.string()) + " is none of " + known);
}

Gravity gravity_of(const JsonValue& json) {
  Gravity gravity;
  gravity.kind = enum_of(json.is_string() ? json : json["kind"], Gravity::Kind::kBox);
  if (gravity.kind == Gravity::Kind::kOff || gravity.kind == Gravity::Kind::kWorld) {
    if (json.is_object()) json.allow_only({"kind"});
  } else if (gravity.kind == Gravity::Kind::kVector) {
    json.allow_only({"kind", "vector_m_s2"});
    gravity.vector_m_s2 = json["vector_m_s2"].vec3();
  } else {
    if (gravity.kind == Gravity::Kind::kPoint) json.allow_only({"kind", "centre_m", "strength_m_s2"});
    json.allow_only({"kind", "centre_m", "size_m", "strength_m_s2"});
    gravity.centre_m = json["centre_m"].vec3();
    if (gravity.kind == Gravity::Kind::kBox) gravity.size_m = json["size_m"].vec3();
    if (const auto strength = json.find("strength_m_s2")) gravity.strength_m_s2 = float_of(*strength);
  }
  return gravity;
}

Json gravity_json(const Gravity& gravity) {
  Json json{{"kind", name_of(gravity.kind)}};
  if (gravity.kind == Gravity::Kind::kVector) json["vector_m_s2"] = json_of(gravity.vector_m_s2);
  if (gravity.kind == Gravity::Kind::kPoint || gravity.kind == Gravity::Kind::kBox) {
    json["centre_m"] = json_of(gravity.centre_m);
    if (gravity.kind == Gravity::Kind::kBox) json["size_m"] = json_of(gravity.size_m);
    json["strength_m_s2"] = json_of(gravity.strength_m_s2);
  }
  return json;
}

void read_responses(const JsonValue& owner, Responses& responses) {
  const auto json = owner.find("responses");
  if (!json) return;
  for (const std::string& channel : json->keys()) responses[channel] = enum_of((*json)[channel], Response::kBlock);
}

Json responses_json(const Responses& responses) {
  Json json = Json::object();
  for (const auto& [channel, response] : responses) json[channel] = groundwork::name_of(response);
  return json;
}

// Definitions of an earlier text give way to those of the same name.
template <typename Named>
void redefine(std::vector<Named>& list, const std::vector<JsonValue>& items) {
  for (const JsonValue& item : items) {
    std::erase_if(list, [&](const Named& old) { return old.name == item["name"].string(); });
  }
}

void read_collision(const JsonValue& json, CollisionChoice& choice) {
  json.allow_only({"preset", "enabled", "object_type", "responses", "custom_channels", "custom_presets"});
  if (const auto preset = json.find("preset")) choice.preset = preset->string();
  if (const auto enabled = json.find("enabled")) choice.enabled = enum_of(*enabled, CollisionEnabled::kBoth);
  if (const auto type = json.find("object_type")) choice.object_type = type->string();
  read_responses(json, choice.responses);
  redefine(choice.custom_channels, json.items_of("custom_channels"));
  for (const JsonValue& item : json.items_of("custom_channels")) {
    item.allow_only({"name", "trace", "default_response"});
    Channel& channel = choice.custom_channels.emplace_back(Channel{item["name"].string()});
    channel.is_trace = item.has("trace") && item["trace"].boolean();
    if (const auto response = item.find("default_response"))
      channel.default_response = enum_of(*response, Response::kBlock);
  }
  redefine(choice.custom_presets, json.items_of("custom_presets"));
  for (const JsonValue& item : json.items_of("custom_presets")) {
    item.allow_only({"name", "enabled", "object_type", "responses"});
    Preset& preset = choice.custom_presets.emplace_back();
    preset.name = item["name"].string();
    if (const auto enabled = item.find("enabled")) preset.enabled = enum_of(*enabled, CollisionEnabled::kBoth);
    if (const auto type = item.find("object_type")) preset.object_type = type->string();
    read_responses(item, preset.responses);
  }
}

Json collision_json(const CollisionChoice& choice) {
  using groundwork::name_of;
  Json json = Json::object();
  if (choice.preset) json["preset"] = *choice.preset;
  if (choice.enabled) json["enabled"] = name_of(*choice.enabled);
  if (choice.object_type) json["object_type"] = *choice.object_type;
  if (!choice.responses.empty()) json["responses"] = responses_json(choice.responses);
  for (const Channel& channel : choice.custom_channels) {
    json["custom_channels"].push_back(
        {{"name", channel.name}, {"trace", channel.is_trace}, {"default_response", name_of(channel.default_response)}});
  }
  for (const Preset& preset : choice.custom_presets) {
    json["custom_presets"].push_back({{"name", preset.name},
                                      {"enabled", name_of(preset.enabled)},
                                      {"object_type", preset.object_type},
                                      {"responses", responses_json(preset.responses)}});
  }
  return json;
}

void read_mobility(const JsonValue& json, BodyProperties& properties) {
  if (const auto mobility = json.find("mobility")) {
    properties.mobility = enum_of(*mobility, Mobility::kMovable);
    if (properties.mobility != Mobility::kMovable && !json.has("simulate")) properties.simulate = false;
  } else if (json.has("simulate") && properties.simulate) {
    properties.mobility = Mobility::kMovable;
  }
}

}  // namespace

Json json_of(float value) {
  const auto shortest = parse_number(to_text(value));
  return shortest ? Json(*shortest + 0.0) : Json();
}

Json json_of(Vec3 v) { return Json::array({json_of(v.x), json_of(v.y), json_of(v.z)}); }

Json json_of(const PhysicsMaterial& material) {
  Json json = Json::object();
  if (material.friction) json["friction"] = json_of(*material.friction);
  if (material.restitution) json["restitution"] = json_of(*material.restitution);
  if (material.density_kg_m3) json["density_kg_m3"] = json_of(*material.density_kg_m3);
  return json;
}

Json json_of(const BodyProperties& properties) {
  Json json{{"mobility", groundwork::name_of(mobility_of(properties))}};
  for (const auto& [key, member] : kSwitches) json[std::string(key)] = properties.*member;
  if (properties.mass_kg) json["mass_kg"] = json_of(*properties.mass_kg);
  json["centre_of_mass_offset_m"] = json_of(properties.centre_of_mass_offset_m);
  json["inertia_scale"] = json_of(properties.inertia_scale);
  json["material"] = json_of(properties.material);
  json["gravity"] = gravity_json(properties.gravity);
  for (const auto& [key, member] : kNumbers) json[std::string(key)] = json_of(properties.*member);
  for (const auto& [key, member] : kCounts) json[std::string(key)] = properties.*member;
  json["dominance_group"] = properties.dominance_group ? Json(*properties.dominance_group) : Json("none");
  json["collision"] = collision_json(properties.collision);
  return json;
}

float float_of(const JsonValue& value) {
  if (std::abs(value.number()) > std::numeric_limits<float>::max()) value.fail("the number is too large");
  return static_cast<float>(value.number());
}

void check_version(const JsonValue& document) {
  if (document.whole_or("version", 1) != 1) document["version"].fail("this release reads version 1 only");
}

void read_material(const JsonValue& json, PhysicsMaterial& material) {
  json.allow_only({"friction", "restitution", "density_kg_m3"});
  if (const auto value = json.find("friction")) material.friction = float_of(*value);
  if (const auto value = json.find("restitution")) material.restitution = float_of(*value);
  if (const auto value = json.find("density_kg_m3")) material.density_kg_m3 = float_of(*value);
}

void read_properties(const JsonValue& json, BodyProperties& properties) {
  check_version(json);
  json.allow_only({"$schema",
                   "version",
                   "mobility",
                   "simulate",
                   "start_kinematic",
                   "start_awake",
                   "weld_to_parent",
                   "mass_kg",
                   "centre_of_mass_offset_m",
                   "inertia_scale",
                   "material",
                   "shape_materials",
                   "gravity",
                   "linear_damping",
                   "angular_damping",
                   "max_angular_velocity_deg_s",
                   "sleep_threshold",
                   "stabilisation_threshold",
                   "wake_counter_s",
                   "position_iterations",
                   "velocity_iterations",
                   "dominance_group",
                   "ccd",
                   "step_up",
                   "always_create_physics_state",
                   "contact_events",
                   "overlap_events",
                   "sleep_events",
                   "collision"});
  for (const auto& [key, member] : kSwitches) {
    if (const auto value = json.find(key)) properties.*member = value->boolean();
  }
  for (const auto& [key, member] : kNumbers) {
    if (const auto value = json.find(key)) properties.*member = float_of(*value);
  }
  for (const auto& [key, member] : kCounts) {
    if (const auto value = json.find(key)) properties.*member = static_cast<int>(value->whole(kLargestCount));
  }
  read_mobility(json, properties);
  if (const auto value = json.find("mass_kg")) properties.mass_kg = float_of(*value);
  if (const auto value = json.find("centre_of_mass_offset_m")) properties.centre_of_mass_offset_m = value->vec3();
  if (const auto value = json.find("inertia_scale")) {
    properties.inertia_scale = value->is_number() ? Vec3{1, 1, 1} * float_of(*value) : value->vec3();
  }
  if (const auto value = json.find("material")) read_material(*value, properties.material);
  if (const auto value = json.find("shape_materials")) {
    for (const std::string& shape : value->keys()) read_material((*value)[shape], properties.shape_materials[shape]);
  }
  if (const auto value = json.find("gravity")) properties.gravity = gravity_of(*value);
  if (const auto value = json.find("dominance_group")) {
    const bool none = value->is_string() && to_lower(value->string()) == "none";
    properties.dominance_group = none ? std::nullopt : std::optional<int>(value->whole(kLargestCount));
  }
  if (const auto value = json.find("collision")) read_collision(*value, properties.collision);
}

}  // namespace physics

void apply_body_json(std::string_view json, const std::filesystem::path& file, BodyProperties& properties) {
  physics::read_properties(JsonValue::parse(json, file), properties);
  try {
    validate(properties);
  } catch (const Error& error) {
    throw Error(ErrorKind::kBadInput, error.cause(), file, error.position());
  }
}

std::vector<std::string> changed_properties(const BodyProperties& properties) {
  const physics::Json json = physics::json_of(properties), defaults = physics::json_of(BodyProperties{});
  std::vector<std::string> keys;
  for (const auto& [key, value] : json.items()) {
    if (key == "material") {
      for (const auto& part : value.items()) keys.push_back("material." + part.key());
    } else if (!defaults.contains(key) || defaults[key] != value) {
      keys.push_back(key);
    }
  }
  if (!properties.shape_materials.empty()) keys.emplace_back("shape_materials");
  return keys;
}

}  // namespace groundwork
