// All that is known of a scan before its splats are read.
#pragma once

#include "groundwork/jobs/gscollide.h"
#include "groundwork/jobs/log.h"
#include "groundwork/splat/read.h"

namespace groundwork::jobs {

// What <Name>.scan.json can hold.
struct ScanSettings {
  CollisionSettings collision;
  int level = 0;
  Paths edit_files = {};
  Path cameras = {};
  std::optional<Transform> matrix = {};  // from its stored coordinates to those of `aligned_to`, or else of the site
  Path aligned_to = {};
  bool is_matrix_guessed = false;
};

// A request's own settings win over those of <Name>.scan.json beside its first input, and those over what travels
// with the scan. Further inputs are placed in the first one's coordinates, by the matrices in their settings.
// Throws kUsage, and kBadInput for a damaged file.
class Scan {
 public:
  // For a job whose output can neither hold an origin nor state one.
  enum class Coordinates { kLocal, kAsStored };

  Scan(const Paths& inputs, ScanSettings asked, const ScanOptions& options, Log& log,
       Coordinates coordinates = Coordinates::kLocal);

  // Zero, unless the scan lies far out. The job then works about it.
  Origin origin() const { return origin_; }
  SplatMode mode() const { return mode_; }
  // Base colours help to tell floor from ceiling.
  SplatReadSettings reading(SplatDetail detail = SplatDetail::kBaseColour) const {
    return {detail, settings_.level, origin_, placements_};
  }
  // Differs whenever the inputs lie in another way to each other: for cache keys.
  std::string placements_key() const;
  // With the edits of its edit files loaded, and every position relative to the origin.
  const ScanSettings& settings() const { return settings_; }
  // All that was read besides the splats.
  const Paths& files() const { return files_; }
  // The side files that would count, whether or not they are there.
  const Paths& looked_for() const { return looked_for_; }
  // Makes `up_evidence` and `scale_evidence` name where a value came from. Adds `settings_file`, `point_cloud`
  // and `placements`.
  void credit(Json& report) const;
  // If the options ask for it. Returns the file then.
  Paths save(Log& log) const;

 private:
  void take_side_facts(const Path& input);
  void make_positions_local();

  Paths inputs_;
  ScanSettings settings_;
  Path settings_file_;
  std::optional<Json> to_save_;
  Paths files_, looked_for_;
  Origin origin_;
  std::vector<Transform> placements_;
  SplatMode mode_ = SplatMode::kPlain;
  bool has_settings_file_ = false, has_point_cloud_ = false;
  std::string up_source_, hint_source_, unit_source_;
};

inline ScanSettings settings_of(const FrameChoice& frame) {
  ScanSettings settings;
  settings.collision.up = frame.up;
  settings.collision.metres_per_unit = frame.metres_per_unit;
  return settings;
}

}  // namespace groundwork::jobs
