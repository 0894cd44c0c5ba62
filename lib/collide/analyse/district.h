#pragma once

#include "analyse/sample.h"
#include "analyse/scene_analysis.h"

namespace groundwork::collide {

// Across a district, a floor and its ceiling blur into one sheet. So if the scene is that wide, a few spots are each
// analysed by themselves, and they vote. Any other scene is analysed as a whole, from `sample`.
SceneAnalysis analyse_district(const Splats& sample, const Sampler& sample_in, const SurveySettings& settings);

}  // namespace groundwork::collide
