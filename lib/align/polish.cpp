#include "polish.h"

#include <deque>

#include "icp.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::align {
namespace {

// Those of the points that the pose puts near the other cloud.
Points near_to(const Cloud& other, const Points& points, const Transform& pose) {
  std::vector<std::uint8_t> is_near(points.positions.size());
  parallel_each(is_near.size(),
                [&](std::size_t i) { is_near[i] = other.grid.nearest(pose.point(points.positions[i])).has_value(); });
  Points near;
  for (std::size_t i = 0; i < is_near.size(); ++i) {
    if (is_near[i]) near.add(points, i);
  }
  return near;
}

}  // namespace

// Small voxels see the detail where points are dense, and large ones the sparse background, which holds the turn best.
// So in the end all sizes pull together, each by how well it fits.
Polished polished(const Surface& moving, const Surface& fixed, Transform pose, float voxel, const Settings& settings) {
  std::array<Points, 2> points{moving.sharpest(), fixed.sharpest()};
  std::deque<std::array<Cloud, 2>> clouds;
  std::vector<CloudPair> levels;
  IcpSettings icp{settings.finds_scale, 6, 10'000, settings.pairs};
  icp.weighs_by_count = true;
  if (points[0].fronts.empty() != points[1].fronts.empty()) icp.standoff = 0;
  for (int level = 0; level < kPolishLevels; ++level, voxel /= kPolishLevelStep) {
    std::array<Cloud, 2>& both = clouds.emplace_back();
    parallel_each(2, [&](std::size_t side) {
      both[side] = cloud_of(points[side], side == 0 ? voxel / static_cast<float>(pose.scale()) : voxel, 0);
    });
    levels.push_back({both[0], both[1]});
    const IcpResult result = run_icp(both[0], both[1], pose, icp);
    if (level == 0 || result.spread_voxels < kFoggySpreadVoxels) {
      pose = result.pose;
      if (icp.standoff) icp.standoff = result.standoff;
    }
    const auto is_sparse = [&](int side) {
      return points[side].positions.size() < kFewestPerVoxel * both[side].size();
    };
    if (level == 0) {
      points = {near_to(both[1], points[0], pose), near_to(both[0], points[1], pose.inverse())};
    } else if (!result.last_step || is_sparse(0) || is_sparse(1)) {
      break;
    }
  }
  icp.rounds = 12;
  icp.points = 30'000;
  icp.starts_close = true;
  pose = run_icp(levels, pose, icp).pose;
  return {pose, rms_gap(levels[1], pose)};
}

}  // namespace groundwork::align
