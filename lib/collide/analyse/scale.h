#pragma once

#include "analyse/measures.h"
#include "analyse/scene_analysis.h"

namespace groundwork::collide {

// Weighs the analysis's unit against the measures of a place, and fills in what it says of the scale.
// `floor_area` is in stored units.
void judge_scale(const std::vector<Measure>& measures, float floor_area, const SurveySettings& settings,
                 SceneAnalysis& analysis);

}  // namespace groundwork::collide
