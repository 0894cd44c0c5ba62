#include "scan.h"

#include "groundwork/jobs/meshes.h"
#include "groundwork/jobs/steps.h"
#include "groundwork/splat/side_files.h"
#include "scan_file.h"
#include "site.h"

namespace groundwork::jobs {
namespace {

double metres_per_unit_from(const KnownLength& known) {
  const double unit_m = known.metres / length(known.to - known.from);
  if (unit_m >= 1e-6 && unit_m <= 1e6) return unit_m;
  throw misuse("`known_length` needs two different points, and a length over 0");
}

}  // namespace

Scan::Scan(const Paths& inputs, ScanSettings asked, const ScanOptions& options, Log& log, Coordinates coordinates)
    : inputs_(inputs), settings_(std::move(asked)) {
  if (inputs.empty()) throw misuse("`inputs` is empty");
  CollisionSettings& collision = settings_.collision;
  settings_.cameras = options.cameras;
  if (options.known_length) {
    if (collision.metres_per_unit) throw misuse("give only one of `known_length` and `metres_per_unit`");
    collision.metres_per_unit = metres_per_unit_from(*options.known_length);
    unit_source_ = "known_length";
  }
  settings_file_ = settings_file_of(inputs.front());
  const Json chosen = chosen_settings(settings_, options.given, settings_file_);
  if (options.save_settings) {
    if (!options.use_settings) throw misuse("`save_settings` can't be given with `use_settings`");
    to_save_ = chosen;
    if (!collision.edits.empty()) {
      log.warn("cuts that are given one by one are not saved; write them in an edits file, and add " +
               log.name("edit_files") + " FILE");
    }
  }
  has_settings_file_ = options.use_settings && is_present(settings_file_);
  if (has_settings_file_) {
    read_scan_file(JsonValue::read(settings_file_), chosen, settings_);
    files_.push_back(settings_file_);
    log.info("Using the settings in " + settings_file_.string());
    if (collision.up && !chosen.contains("up")) up_source_ = "settings";
    if (collision.metres_per_unit && !chosen.contains("metres_per_unit")) unit_source_ = "settings";
  }
  take_side_facts(inputs.front());
  looked_for_ = side_file_names(inputs.front(), settings_.cameras);
  if (options.use_settings) looked_for_.push_back(settings_file_);
  if (options.use_settings && inputs.size() > 1) {
    Site site = lay_out_site(inputs, log);
    placements_ = std::move(site.placements);
    for (const Path& file : site.settings_files) {
      if (file == settings_file_) continue;
      looked_for_.push_back(file);
      if (is_present(file)) files_.push_back(file);
    }
  }

  const double unit_m = collision.metres_per_unit.value_or(1);
  SplatFacts facts = splat_facts(inputs, settings_.level, unit_m);
  if (!placements_.empty()) facts.origin = splat_facts({inputs.front()}, 0, unit_m).origin;
  for (const std::string& warning : facts.warnings) log.warn(warning);
  mode_ = facts.mode;
  has_point_cloud_ = facts.has_point_cloud;
  if (coordinates == Coordinates::kLocal) origin_ = facts.origin;
  make_positions_local();
  collision.edits = load_edits(std::move(collision.edits), settings_.edit_files, options.edits_origin, origin_);
  files_.insert(files_.end(), collision.edits.files.begin(), collision.edits.files.end());
}

std::string Scan::placements_key() const {
  std::string key;
  for (const Transform& placement : placements_) key += json_of(placement).dump();
  return key;
}

void Scan::make_positions_local() {
  if (origin_.is_zero()) return;
  CollisionSettings& collision = settings_.collision;
  const Transform to_local = translation_by(-origin_);
  if (collision.start) collision.start = to_local.point(*collision.start);
  if (collision.spawn) collision.spawn->position = to_local.point(collision.spawn->position);
  if (collision.bounds)
    collision.bounds = {to_local.point(collision.bounds->min), to_local.point(collision.bounds->max)};
  for (Vec3& viewpoint : collision.viewpoints) viewpoint = to_local.point(viewpoint);
}

void Scan::take_side_facts(const Path& input) {
  CollisionSettings& collision = settings_.collision;
  std::vector<SideFacts> all = find_side_facts(input);
  if (!settings_.cameras.empty()) all.insert(all.begin(), read_cameras(settings_.cameras, input));
  for (SideFacts& facts : all) {
    files_.insert(files_.end(), facts.files.begin(), facts.files.end());
    if (facts.is_up_exact && !collision.up) {
      collision.up = facts.up;
      up_source_ = facts.source;
    }
    if (facts.up && !collision.likely_up) {
      collision.likely_up = facts.up;
      hint_source_ = facts.source;
    }
    if (facts.metres_per_unit && !collision.metres_per_unit) {
      collision.metres_per_unit = facts.metres_per_unit;
      unit_source_ = facts.source;
    }
    if (collision.viewpoints.empty()) collision.viewpoints = std::move(facts.viewpoints);
  }
}

void Scan::credit(Json& report) const {
  Json &up = report["up_evidence"], &scale = report["scale_evidence"];
  if (up == "given" && !up_source_.empty()) up = up_source_;
  if (up == "hint" && !hint_source_.empty()) up = hint_source_;
  if (scale == "given" && !unit_source_.empty()) scale = unit_source_;
  // Maps are in metres or in feet, and nothing in the points tells which.
  if (scale == "map_coordinates")
    report.update({{"scale_sure", false}, {"scale_range", {0.3048, 1}}, {"suggested_metres_per_unit", nullptr}});
  if (has_point_cloud_) report["point_cloud"] = true;
  for (std::size_t i = 0; i < placements_.size(); ++i)
    report["placements"][i] = {{"scan", inputs_[i].string()}, {"matrix", json_of(placements_[i])}};
  report["settings_file"] = has_settings_file_ || to_save_ ? Json(settings_file_.string()) : Json();
}

Paths Scan::save(Log& log) const {
  if (!to_save_) return {};
  if (update_scan_file(settings_file_, *to_save_)) log.info("Saved the settings in " + settings_file_.string());
  return {settings_file_};
}

}  // namespace groundwork::jobs
