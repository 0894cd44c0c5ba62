#pragma once

#include "groundwork/collide/survey.h"

namespace groundwork::collide {

// What a quick look at a scene tells.
struct SceneAnalysis {
  Orientation orientation;
  bool may_be_place = false;  // else it is one object
  // The unit to work in. It is the suggested one where the frame's is hopeless, or leaves nowhere to stand.
  double working_metres_per_unit = 1;
  std::optional<float> ceiling_height = {};  // of an interior: along up from the origin, as stored
};

// Both throw kUsage for settings out of range.
void validate(const SurveySettings& settings);
SceneAnalysis analyse_scene(const Splats& splats, const SurveySettings& settings);

// Without the viewpoints and the likely up.
SurveySettings without_cameras(SurveySettings settings);

// Throws kUsage unless `value` lies from `lowest` to `highest`.
void require_range(const char* name, double value, double lowest, double highest);

}  // namespace groundwork::collide
