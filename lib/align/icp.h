// Iterative closest points. Open3D's finds a scale only from point to point, where a partial overlap shrinks it, so
// this one is our own: it pairs in both directions, and measures across the surface and along its texture.
#pragma once

#include "cloud.h"
#include "pose.h"

namespace groundwork::align {

struct IcpSettings {
  bool finds_scale = false;
  int rounds = 0;
  std::size_t points = 0;                   // of each cloud, at most
  std::span<const PointPair> anchors = {};  // hold what the surfaces leave loose
  // How far a mesh stands before the points of a scan, as a collider does. If it is given, it is fitted too.
  std::optional<float> standoff = {};
  bool weighs_by_count = false;  // for a scan's own points, of which more make a voxel surer
  bool starts_close = false;     // to well within the noise of the surfaces
};

struct IcpResult {
  Transform pose;
  std::optional<PoseStep> last_step;  // empty if the clouds don't touch
  float standoff = 0;
  float spread_voxels = 0;  // of the gaps across the surfaces, at the finest resolution
};

// Both surfaces at one resolution.
struct CloudPair {
  const Cloud &moving, &fixed;
};

// The pose must be right to about two voxels. Several resolutions go from coarse to fine.
IcpResult run_icp(std::span<const CloudPair> levels, const Transform& pose, const IcpSettings& settings);

// The root mean square of the gaps across the surfaces, where they are within reach. Empty if they are nowhere.
std::optional<float> rms_gap(const CloudPair& clouds, const Transform& pose);

inline IcpResult run_icp(const Cloud& moving, const Cloud& fixed, const Transform& pose, const IcpSettings& settings) {
  return run_icp(std::array{CloudPair{moving, fixed}}, pose, settings);
}

}  // namespace groundwork::align
