// A flag for each property of a body. Together they amount to the text of a body file.
#include <nlohmann/json.hpp>

#include "commands.h"

namespace groundwork::cli {
namespace {

using Json = nlohmann::ordered_json;

Json as_text(const std::string& text) { return text; }
Json as_number(const std::string& text) { return numbers_of(text, 1)[0]; }
Json as_vector(const std::string& text) { return numbers_of(text, 3); }
Json as_number_or_vector(const std::string& text) { return parse_number(text) ? as_number(text) : as_vector(text); }
Json as_number_or_text(const std::string& text) { return parse_number(text) ? as_number(text) : as_text(text); }

// The parts before and after the last `mark`.
std::pair<std::string, std::string> split_at(const std::string& text, char mark, const std::string& form) {
  const std::size_t at = text.rfind(mark);
  if (at == std::string::npos) expected(form, text);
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
    expected("off, world, X,Y,Z, point:X,Y,Z[,G] or box:X,Y,Z,SX,SY,SZ[,G]", text);
  }
  Json gravity{{"kind", kind}, {"centre_m", {n[0], n[1], n[2]}}};
  if (kind == "box") gravity["size_m"] = {n[3], n[4], n[5]};
  if (n.size() > needed) gravity["strength_m_s2"] = n.back();
  return gravity;
}

struct BodyFlags {
  Command& command;
  Json& values;

  void add_switch(const std::string& key, const std::string& help) const {
    std::string name = key;
    std::replace(name.begin(), name.end(), '_', '-');
    bool &on = command.options<bool>(), &off = command.options<bool>();
    command.flag("--" + name, on, help);
    command.flag("--no-" + name, off, "The opposite");
    command.before_run([&on, &off, &values = values, key, name](const CommonFlags&) {
      if (on && off) throw Error(ErrorKind::kUsage, "give only one of --" + name + " and its opposite");
      if (on || off) values[key] = on;
    });
  }

  void add_value(const std::string& flag, const std::string& key, const std::string& value_name,
                 const std::string& help, Json (*parse)(const std::string&)) const {
    command.option(flag, value_name, help, [&values = values, key, parse](const std::string& text) {
      const std::size_t dot = key.find('.');
      (dot == std::string::npos ? values[key] : values[key.substr(0, dot)][key.substr(dot + 1)]) = parse(text);
    });
    command.name_setting(key, flag);
  }

  void add_collision_flags() const;
  void add_other_flags() const;
};

void BodyFlags::add_collision_flags() const {
  add_value("--preset", "collision.preset", "NAME", "A collision preset, such as BlockAll or Trigger", as_text);
  add_value("--collision", "collision.enabled", "MODE", "none, query, physics or both", as_text);
  add_value("--object-type", "collision.object_type", "CHANNEL", "The channel that the body is of", as_text);
  command.repeatable("--response", "CHANNEL=R", "ignore, overlap or block; may be repeated",
                     [&values = values](const std::string& text) {
                       const auto [channel, response] = split_at(text, '=', "CHANNEL=RESPONSE");
                       values["collision"]["responses"][channel] = response;
                     });
  command.repeatable(
      "--custom-channel", "NAME=R", "A new object channel, and the default response to it",
      [&values = values](const std::string& text) {
        const auto [name, response] = split_at(text, '=', "NAME=RESPONSE");
        values["collision"]["custom_channels"].push_back({{"name", name}, {"default_response", response}});
      });
  command.name_setting("collision.responses", "--response");
  command.name_setting("collision.custom_channels", "--custom-channel");
}

void BodyFlags::add_other_flags() const {
  add_value("--mobility", "mobility", "KIND", "static, stationary or movable", as_text);
  add_switch("simulate", "Let physics move it; this makes it movable");
  add_switch("start_kinematic", "It follows its animation until it is let go");
  add_switch("start_awake", "It moves from the start (default)");
  add_switch("weld_to_parent", "It is one body with its parent");
  add_value("--mass", "mass_kg", "KG", "The mass (default: from the density, or 1)", as_number);
  add_value("--density", "material.density_kg_m3", "KG/M3", "The density; water has 1000", as_number);
  add_value("--friction", "material.friction", "X", "The friction (default 0.6)", as_number);
  add_value("--restitution", "material.restitution", "X", "The bounce, 0 to 1 (default 0)", as_number);
  command.repeatable("--shape-material", "SHAPE:KEY=X", "A shape's friction, restitution or density, by index or bone",
                     [&values = values](const std::string& text) {
                       const auto [left, value] = split_at(text, '=', "SHAPE:KEY=NUMBER");
                       const auto [shape, key] = split_at(left, ':', "SHAPE:KEY=NUMBER");
                       values["shape_materials"][shape][key == "density" ? "density_kg_m3" : key] = as_number(value);
                     });
  command.name_setting("shape_materials", "--shape-material");
  add_value("--centre-of-mass-offset", "centre_of_mass_offset_m", "X,Y,Z", "In metres", as_vector);
  add_value("--inertia-scale", "inertia_scale", "S|X,Y,Z", "Multiplies the inertia", as_number_or_vector);
  add_value("--gravity", "gravity", "KIND", "off, world (default), X,Y,Z, point:X,Y,Z[,G] or box:X,Y,Z,SX,SY,SZ[,G]",
            as_gravity);
  add_value("--linear-damping", "linear_damping", "X", "Per second (default 0.05)", as_number);
  add_value("--angular-damping", "angular_damping", "X", "Per second (default 0.05)", as_number);
  add_value("--max-angular-velocity", "max_angular_velocity_deg_s", "DEG/S", "(default 3600)", as_number);
  add_value("--sleep-threshold", "sleep_threshold", "J/KG", "It may sleep below this (default 0.005)", as_number);
  add_value("--stabilisation-threshold", "stabilisation_threshold", "J/KG",
            "Contact calms it below this (default 0.001)", as_number);
  add_value("--wake-counter", "wake_counter_s", "S", "How long it is calm before it sleeps (default 0.4)", as_number);
  add_value("--position-iterations", "position_iterations", "N", "Of the solver (default 8)", as_number);
  add_value("--velocity-iterations", "velocity_iterations", "N", "Of the solver (default 1)", as_number);
  add_value("--dominance-group", "dominance_group", "N", "none (default), or 1 to 10", as_number_or_text);
  add_switch("ccd", "Continuous collision detection");
  add_switch("step_up", "Characters may step onto it (default)");
  add_switch("always_create_physics_state", "Keep its physics state, even without collision");
  add_switch("contact_events", "Report contacts");
  add_switch("overlap_events", "Report overlaps");
  add_switch("sleep_events", "Report sleeping and waking");
}

}  // namespace

void add_body_flags(Command& command, jobs::BodyChanges& body, bool every_property) {
  Json& values = command.options<Json>() = Json::object();
  command.path("--body", body.file, "A body file, whose properties the flags override");
  const BodyFlags flags{command, values};
  flags.add_collision_flags();
  if (every_property) flags.add_other_flags();
  command.before_run(
      [&](const CommonFlags&) { body.json = values.dump(-1, ' ', false, Json::error_handler_t::replace); });
}

}  // namespace groundwork::cli
