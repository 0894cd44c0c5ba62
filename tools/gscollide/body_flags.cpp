#include "body_flags.h"

#include "groundwork/core/files.h"
#include "groundwork/core/text.h"
#include "groundwork/physics/files.h"

namespace groundwork::cli {
namespace {

Json as_text(const std::string& text) { return text; }
Json as_number(const std::string& text) { return numbers_of(text, 1)[0]; }
Json as_vector(const std::string& text) { return numbers_of(text, 3); }
Json as_number_or_vector(const std::string& text) { return parse_number(text) ? as_number(text) : as_vector(text); }
Json as_number_or_text(const std::string& text) { return parse_number(text) ? as_number(text) : as_text(text); }

// The parts before and after the last `mark`.
std::pair<std::string, std::string> split_at(const std::string& text, char mark, const std::string& form) {
  const std::size_t at = text.rfind(mark);
  if (at == std::string::npos) throw Error(ErrorKind::kUsage, "expected " + form + ", not " + quote(text));
  return {text.substr(0, at), text.substr(at + 1)};
}

Json as_gravity(const std::string& text) {
  if (parse_numbers(text)) return {{"kind", "vector"}, {"vector_m_s2", as_vector(text)}};
  if (text == "off" || text == "world") return text;
  const std::size_t colon = text.find(':');
  const std::string kind = text.substr(0, colon);
  const std::vector<double> n = parse_numbers(text.substr(colon + 1)).value_or(std::vector<double>{});
  const std::size_t needed = kind == "box" ? 6 : 3;
  if ((kind != "point" && kind != "box") || (n.size() != needed && n.size() != needed + 1)) {
    throw Error(ErrorKind::kUsage,
                "expected off, world, X,Y,Z, point:X,Y,Z[,G] or box:X,Y,Z,SX,SY,SZ[,G], not " + quote(text));
  }
  Json gravity{{"kind", kind}, {"centre_m", {n[0], n[1], n[2]}}};
  if (kind == "box") gravity["size_m"] = {n[3], n[4], n[5]};
  if (n.size() > needed) gravity["strength_m_s2"] = n.back();
  return gravity;
}

std::string with_dashes(std::string key) {
  std::replace(key.begin(), key.end(), '_', '-');
  return key;
}

}  // namespace

void BodyFlags::add_switch(Command& command, const std::string& key, const std::string& help) {
  Switch& added = switches_.emplace_back(Switch{key});
  command.flag("--" + with_dashes(key), added.on, help);
  command.flag("--no-" + with_dashes(key), added.off, "The opposite");
  flags_by_key_.emplace_back(key, "--" + with_dashes(key));
}

void BodyFlags::add_value(Command& command, const std::string& flag, const std::string& key,
                          const std::string& value_name, const std::string& help, const Parse& parse) {
  command.option(flag, value_name, help, [this, key, parse](const std::string& text) {
    const std::size_t dot = key.find('.');
    (dot == std::string::npos ? values_[key] : values_[key.substr(0, dot)][key.substr(dot + 1)]) = parse(text);
  });
  flags_by_key_.emplace_back(key, flag.substr(0, flag.find(',')));
}

void BodyFlags::add_collision_flags(Command& command) {
  command.path("--body", file_, "A body file, whose properties the flags override");
  add_value(command, "--preset", "collision.preset", "NAME", "A collision preset, such as BlockAll or Trigger",
            as_text);
  add_value(command, "--collision", "collision.enabled", "MODE", "none, query, physics or both", as_text);
  add_value(command, "--object-type", "collision.object_type", "CHANNEL", "The channel that the body is of", as_text);
  command.repeatable("--response", "CHANNEL=R", "ignore, overlap or block; may be repeated",
                     [this](const std::string& text) {
                       const auto [channel, response] = split_at(text, '=', "CHANNEL=RESPONSE");
                       values_["collision"]["responses"][channel] = response;
                     });
  command.repeatable(
      "--custom-channel", "NAME=R", "A new object channel, and the default response to it",
      [this](const std::string& text) {
        const auto [name, response] = split_at(text, '=', "NAME=RESPONSE");
        values_["collision"]["custom_channels"].push_back({{"name", name}, {"default_response", response}});
      });
  flags_by_key_.insert(flags_by_key_.end(),
                       {{"collision.responses", "--response"}, {"collision.custom_channels", "--custom-channel"}});
}

void BodyFlags::add_all_flags(Command& command) {
  add_collision_flags(command);
  add_value(command, "--mobility", "mobility", "KIND", "static, stationary or movable", as_text);
  add_switch(command, "simulate", "Let physics move it; this makes it movable");
  add_switch(command, "start_kinematic", "It follows its animation until it is let go");
  add_switch(command, "start_awake", "It moves from the start (default)");
  add_switch(command, "weld_to_parent", "It is one body with its parent");
  add_value(command, "--mass", "mass_kg", "KG", "The mass (default: from the density, or 1)", as_number);
  add_value(command, "--density", "material.density_kg_m3", "KG/M3", "The density; water has 1000", as_number);
  add_value(command, "--friction", "material.friction", "X", "The friction (default 0.6)", as_number);
  add_value(command, "--restitution", "material.restitution", "X", "The bounce, 0 to 1 (default 0)", as_number);
  command.repeatable("--shape-material", "SHAPE:KEY=X", "A shape's friction, restitution or density, by index or bone",
                     [this](const std::string& text) {
                       const auto [left, value] = split_at(text, '=', "SHAPE:KEY=NUMBER");
                       const auto [shape, key] = split_at(left, ':', "SHAPE:KEY=NUMBER");
                       values_["shape_materials"][shape][key == "density" ? "density_kg_m3" : key] = as_number(value);
                     });
  flags_by_key_.emplace_back("shape_materials", "--shape-material");
  add_value(command, "--centre-of-mass-offset", "centre_of_mass_offset_m", "X,Y,Z", "In metres", as_vector);
  add_value(command, "--inertia-scale", "inertia_scale", "S|X,Y,Z", "Multiplies the inertia", as_number_or_vector);
  add_value(command, "--gravity", "gravity", "KIND",
            "off, world (default), X,Y,Z, point:X,Y,Z[,G] or box:X,Y,Z,SX,SY,SZ[,G]", as_gravity);
  add_value(command, "--linear-damping", "linear_damping", "X", "Per second (default 0.05)", as_number);
  add_value(command, "--angular-damping", "angular_damping", "X", "Per second (default 0.05)", as_number);
  add_value(command, "--max-angular-velocity", "max_angular_velocity_deg_s", "DEG/S", "(default 3600)", as_number);
  add_value(command, "--sleep-threshold", "sleep_threshold", "J/KG", "It may sleep below this (default 0.005)",
            as_number);
  add_value(command, "--stabilisation-threshold", "stabilisation_threshold", "J/KG",
            "Contact calms it below this (default 0.001)", as_number);
  add_value(command, "--wake-counter", "wake_counter_s", "S", "How long it is calm before it sleeps (default 0.4)",
            as_number);
  add_value(command, "--position-iterations", "position_iterations", "N", "Of the solver (default 8)", as_number);
  add_value(command, "--velocity-iterations", "velocity_iterations", "N", "Of the solver (default 1)", as_number);
  add_value(command, "--dominance-group", "dominance_group", "N", "none (default), or 1 to 10", as_number_or_text);
  add_switch(command, "ccd", "Continuous collision detection");
  add_switch(command, "step_up", "Characters may step onto it (default)");
  add_switch(command, "always_create_physics_state", "Keep its physics state, even without collision");
  add_switch(command, "contact_events", "Report contacts");
  add_switch(command, "overlap_events", "Report overlaps");
  add_switch(command, "sleep_events", "Report sleeping and waking");
}

std::string BodyFlags::flag_for(const std::string& key) const {
  for (const auto& [start, flag] : flags_by_key_) {
    if (key.starts_with(start)) return flag;
  }
  return key;
}

BodyProperties BodyFlags::applied_to(BodyProperties properties, const std::filesystem::path& file) const {
  if (!file.empty()) apply_body_json(InputFile(file).bytes(), file, properties);
  Json values = values_;
  for (const auto& [key, on, off] : switches_) {
    if (on && off) throw Error(ErrorKind::kUsage, "give only one of " + flag_for(key) + " and its opposite");
    if (on || off) values[key] = on;
  }
  try {
    apply_body_json(values.dump(-1, ' ', false, Json::error_handler_t::replace), {}, properties);
  } catch (const Error& error) {
    throw Error(ErrorKind::kUsage, error.cause(), {}, flag_for(error.position()));
  }
  return properties;
}

}  // namespace groundwork::cli
