#include "groundwork/align/align.h"

#include <cstdio>

#include "icp.h"
#include "parallel.h"
#include "search.h"
#include "tuning.h"

namespace groundwork::align {
namespace {

// Those of the points that the pose puts near the other cloud.
Points near_to(const Cloud& other, const Points& points, const Transform& pose) {
  std::vector<std::uint8_t> is_near(points.positions.size());
  parallel_each(is_near.size(), [&](std::size_t i) { is_near[i] = other.grid.nearest(pose.point(points.positions[i])).has_value(); });
  Points near;
  for (std::size_t i = 0; i < is_near.size(); ++i) {
    if (!is_near[i]) continue;
    near.positions.push_back(points.positions[i]);
    if (!points.colours.empty()) near.colours.push_back(points.colours[i]);
  }
  return near;
}

// ICP on ever smaller voxels, for as long as the points fill them.
Transform polished(const Surface& moving, const Surface& fixed, Transform pose, float voxel, const Settings& settings) {
  for (int level = 0; level < kFineLevels; ++level, voxel /= 1.6f) {
    std::array<Cloud, 2> clouds;
    parallel_each(2, [&](std::size_t side) {
      clouds[side] = side == 0 ? cloud_of(moving.sharpest(), voxel / static_cast<float>(scale_of(pose)), 0) : cloud_of(fixed.sharpest(), voxel, 0);
    });
    const IcpResult result = run_icp(clouds[0], clouds[1], pose, {settings.finds_scale, int(kFineRounds), std::size_t(kFinePoints), settings.pairs});
    if (kDebug > 0) std::printf("  voxel %.4f clouds %zu %zu spread %.4f moved %.4f\n", voxel, clouds[0].size(), clouds[1].size(), result.spread, distance_between(pose, result.pose, moving.cover.positions));
    pose = result.pose;
  }
  return pose;
}

void settle_all(const Search& search, const std::vector<Transform>& poses, std::vector<Candidate>& candidates) {
  const std::size_t first = candidates.size();
  candidates.resize(first + poses.size());
  parallel_each(poses.size(), [&](std::size_t i) { candidates[first + i] = search.settle(poses[i]); });
  std::stable_sort(candidates.begin(), candidates.end(), [](const auto& a, const auto& b) { return merit_of(a.fit) > merit_of(b.fit); });
}

bool is_convincing(const Fit& fit) { return fit.agreement >= kSureAgreement && fit.shared_detail >= kSureDetail; }

}  // namespace

Alignment align(const Surface& moving, const Surface& fixed, const Settings& settings, const Progress&) {
  (void)near_to;
  const Search search(moving, fixed, settings.finds_scale);
  std::vector<Candidate> candidates;
  settle_all(search, search.propose(false), candidates);
  if (kRounds > 1 && (candidates.empty() || !is_convincing(candidates[0].fit))) settle_all(search, search.propose(true), candidates);
  if (candidates.empty() || !candidates[0].hold) return {};
  if (candidates[0].fit.agreement >= kRelatedAgreement) {
    const Candidate best = candidates[0];
    const float distance = 6 * search.voxel_at(best.pose);
    settle_all(search, {best.hold->loosest(distance) * best.pose, best.hold->loosest(-distance) * best.pose}, candidates);
  }
  const Candidate& best = candidates[0];
  Alignment result{best.pose, is_convincing(best.fit) ? Verdict::kSure : best.fit.agreement >= kRelatedAgreement ? Verdict::kWeak : Verdict::kUnrelated, best.fit};
  for (const Candidate& c : candidates) {
    if (kDebug > 0) std::printf("  merit %.3f agree %.3f shared %.3f tex %.2f scale %.3f turn %.1f off %.1f\n", merit_of(c.fit), c.fit.agreement, c.fit.shared_detail, c.fit.texture.value_or(-9), scale_of(c.pose), turn_degrees(c.pose), distance_between(c.pose, best.pose, moving.cover.positions) / search.voxel_at(best.pose));
    if (result.rival || search.is_same(best.pose, c.pose)) continue;
    result.rival = c.pose;
    result.pairs_rms = merit_of(c.fit) / merit_of(best.fit);
    if (result.pairs_rms > kRivalMerit && result.verdict != Verdict::kUnrelated) result.verdict = Verdict::kAmbiguous;
  }
  if (result.verdict != Verdict::kUnrelated) result.pose = polished(moving, fixed, best.pose, search.voxel_at(best.pose), settings);
  return result;
}

}  // namespace groundwork::align
