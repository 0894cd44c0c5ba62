#pragma once

#include "analyse/scene_analysis.h"
#include "field/gaussian.h"
#include "groundwork/collide/generate.h"

namespace groundwork::collide {

// Cells finer than this show nothing more, and every splat costs by the cells that it covers.
inline constexpr float kMostVoxelsPerSplatScale = 3;

// The part of a scene that is worked on, in the working frame.
struct Workspace {
  Transform from_stored;
  Vec3 size_m;
  float splat_scale_m = 0;  // the median width of a splat, as a standard deviation
  Gaussians gaussians;
  LeftOut left_out;
  std::vector<std::uint32_t> dome_splats;
};

// Bounds come from where the detail is, never from the extremes. Throws kBadInput if no splat is left.
Workspace make_workspace(const Splats& splats, const SurveySettings& settings, const SceneAnalysis& analysis);

}  // namespace groundwork::collide
