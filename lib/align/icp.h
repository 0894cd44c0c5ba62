// Iterative closest points. Open3D's finds a scale only from point to point, where a partial overlap shrinks it, so this
// one is our own: it pairs in both directions, and measures across the surface and along its texture.
#pragma once

#include "cloud.h"
#include "pose.h"

namespace groundwork::align {

struct IcpSettings {
  bool finds_scale = false;
  int rounds = 0;
  std::size_t points = 0;                   // of each cloud, at most
  std::span<const PointPair> anchors = {};  // hold what the surfaces leave loose
};

struct IcpResult {
  Transform pose;
  std::optional<PoseStep> last_step;  // empty if the clouds don't touch
  float spread = 0;                   // of the gaps across the surfaces, in the fixed cloud's unit
};

// The pose must be right to about two voxels.
IcpResult run_icp(const Cloud& moving, const Cloud& fixed, const Transform& pose, const IcpSettings& settings);

}  // namespace groundwork::align
