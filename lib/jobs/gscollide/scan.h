// All that is known of a scan before its splats are read.
#pragma once

#include "groundwork/jobs/gscollide.h"
#include "groundwork/jobs/log.h"

namespace groundwork::jobs {

// What <Name>.scan.json can hold.
struct ScanSettings {
  CollisionSettings collision;
  int level = 0;
  Paths edit_files = {};
  Path cameras = {};
};

// A request's own settings win over those of <Name>.scan.json beside its first input, and those over what travels
// with the scan. Throws kUsage, and kBadInput for a damaged file.
class Scan {
 public:
  Scan(const Paths& inputs, ScanSettings asked, const ScanOptions& options, Log& log);

  // With the edits of its edit files loaded.
  const ScanSettings& settings() const { return settings_; }
  // All that was read besides the splats.
  const Paths& files() const { return files_; }
  // Makes `up_evidence` and `scale_evidence` name where a value came from. Adds `settings_file`.
  void credit(Json& report) const;
  // If the options ask for it. Returns the file then.
  Paths save(Log& log) const;

 private:
  void take_side_facts(const Path& input);

  ScanSettings settings_;
  Path settings_file_;
  std::optional<Json> to_save_;
  Paths files_;
  bool has_settings_file_ = false;
  std::string up_source_, hint_source_, unit_source_;
};

inline ScanSettings settings_of(const FrameChoice& frame) {
  ScanSettings settings;
  settings.collision.up = frame.up;
  settings.collision.metres_per_unit = frame.metres_per_unit;
  return settings;
}

}  // namespace groundwork::jobs
