#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "groundwork/core/agent.h"
#include "groundwork/core/frame.h"
#include "groundwork/splat/splats.h"

namespace groundwork {

// A place gets the surfaces that are seen from its floors, and an object its closed outer surface.
enum class SceneKind { kPlace, kObject };

// Positions are in the scene's stored coordinates.
struct SurveySettings {
  std::optional<Vec3> up;                 // found from the scene if absent
  std::optional<double> metres_per_unit;  // 1 if absent
  float min_opacity = 0.02f;              // fainter splats are ignored
  std::optional<Box> bounds;              // if absent, they follow the scene's detail
  std::optional<Vec3> start;              // keeps only the floor that can be walked to from here
  Agent agent;
  std::optional<SceneKind> kind = {};  // found from the scene if absent
  std::optional<Vec3> likely_up = {};  // from cameras, say: the scene corrects its tilt, and may overrule it
  std::vector<Vec3> viewpoints = {};   // where the scanner was
};

// What decided. kHint is SurveySettings::likely_up, and kConvention the way in which most files are stored.
enum class UpEvidence { kGiven, kHint, kConvention, kGeometry };
// What told most.
enum class ScaleEvidence { kNone, kGiven, kCeiling, kDoors, kSteps, kTables, kScannerHeight, kExtent };

struct Orientation {
  Frame frame;
  bool up_is_sure = true;  // false if up was found, and another direction fits almost as well
  // Set if the scene looks like a place of a size that nobody walks in: a rough unit that would cure that.
  std::optional<double> suggested_metres_per_unit;
  UpEvidence up_evidence = UpEvidence::kGiven;
  std::optional<Vec3> other_up = {};  // the next likeliest, if up is not sure
  bool scale_is_sure = false;         // the frame's unit is right within a factor of two
  ScaleEvidence scale_evidence = ScaleEvidence::kNone;
  // The lowest and the highest metres per unit that the scene itself allows. An object could be of any size.
  std::optional<std::array<double, 2>> scale_range = {};
  bool viewpoints_fit = true;  // if not, they lie outside the scene, and neither they nor the likely up were used
};

// Finds up, sign included, and judges the scale. Base colours help, but are not needed.
// Takes some tens of milliseconds on a scene of any size.
Orientation orient_scene(const Splats& splats, const SurveySettings& settings = {});

struct Survey : Orientation {
  // Points on the floor, usually 10 cm apart, where the agent can stand in or near the scan's detail.
  // Empty for a scan of one object.
  std::vector<Vec3> standing_places;
  // The indices of the splats of a sky dome that is close enough to pass for a wall.
  std::vector<std::uint32_t> dome_splats;
  double working_metres_per_unit = 1;  // as in Collision
};

// Throws kUsage for settings out of range or a start with no floor, and kBadInput if no splat is left to use.
Survey survey_scene(const Splats& splats, const SurveySettings& settings = {});

}  // namespace groundwork
