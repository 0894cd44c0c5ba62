// RANSAC gives one pose, and to be sure we need its rivals too. So each match is taken as right in turn, which leaves
// only a turn about its normal, and the other matches vote on that.
#include <numbers>

#include "descriptors.h"
#include "parallel.h"
#include "pose.h"
#include "tuning.h"

namespace groundwork::align {
namespace {

struct Match : PointPair {
  Vec3 moving_normal, fixed_normal;
};

template <std::size_t kSize>
int difference(const std::array<std::uint8_t, kSize>& a, const std::array<std::uint8_t, kSize>& b) {
  int sum = 0;
#pragma GCC unroll 1  // or else it is unrolled before it can be vectorised
  for (std::size_t i = 0; i < kSize; ++i) sum += std::abs(a[i] - b[i]);
  return sum;
}

// Points of the smaller cloud, each with the most similar one of the larger. The least similar pairs are dropped.
std::vector<Match> find_matches(const DescribedCloud& moving, const DescribedCloud& fixed, bool uses_colour) {
  const bool is_forward = moving.cloud.size() <= fixed.cloud.size();
  const std::vector<Descriptor>&asked = (is_forward ? moving : fixed).descriptors,
        &offered = (is_forward ? fixed : moving).descriptors;
  std::vector<Match> matches(std::min(asked.size(), kMatches));
  parallel_each(matches.size(), [&](std::size_t k) {
    const std::size_t i = k * asked.size() / matches.size();
    std::size_t best = 0;
    int least = std::numeric_limits<int>::max();
    for (std::size_t j = 0; j < offered.size(); ++j) {
      int sum = difference(asked[i].shape, offered[j].shape);
      if (sum >= least) continue;
      if (uses_colour) sum += difference(asked[i].colour, offered[j].colour);
      best = sum < least ? j : best;
      least = std::min(least, sum);
    }
    const std::size_t m = is_forward ? i : best, f = is_forward ? best : i;
    matches[k] = {{moving.cloud.positions[m], fixed.cloud.positions[f]},
                  moving.cloud.surfels[m].normal,
                  fixed.cloud.surfels[f].normal};
  });
  return matches;
}

struct Scales {
  float voxel;  // the fixed cloud's
  float ratio;  // of that to the moving cloud's
  float slack;  // the share by which lengths may differ from that
};

// The largest group of matches that agree with the seed and on one turn about its normal.
std::vector<PointPair> voters_for(const Match& seed, const std::vector<Match>& matches, const Scales& scales) {
  constexpr int kBins = 36;
  const Vec3 moving_x = perpendicular(seed.moving_normal), moving_y = cross(seed.moving_normal, moving_x);
  const Vec3 fixed_x = perpendicular(seed.fixed_normal), fixed_y = cross(seed.fixed_normal, fixed_x);
  std::array<int, kBins> votes{};
  std::vector<std::pair<int, const Match*>> ballots;
  for (const Match& match : matches) {
    const Vec3 a = (match.moving - seed.moving) * scales.ratio, b = match.fixed - seed.fixed;
    const float from = length(a), to = length(b);
    if (std::abs(from - to) > scales.voxel + scales.slack * to || to < kShortestVoteVoxels * scales.voxel) continue;
    const auto differ = [](float one, float other) { return std::abs(one - other) > kVoteCosineSlack; };
    if (differ(dot(a, seed.moving_normal) / from, dot(b, seed.fixed_normal) / to) ||
        differ(std::abs(dot(a, match.moving_normal)) / from, std::abs(dot(b, match.fixed_normal)) / to) ||
        differ(std::abs(dot(seed.moving_normal, match.moving_normal)),
               std::abs(dot(seed.fixed_normal, match.fixed_normal))))
      continue;
    const float ax = dot(a, moving_x), ay = dot(a, moving_y), bx = dot(b, fixed_x), by = dot(b, fixed_y);
    const float turns = std::atan2(ax * by - ay * bx, ax * bx + ay * by) / (2 * std::numbers::pi_v<float>);
    const int bin = static_cast<int>((turns + 1) * kBins) % kBins;
    ++votes[bin];
    ++votes[(bin + 1) % kBins];
    ballots.emplace_back(bin, &match);
  }
  const auto peak = std::max_element(votes.begin(), votes.end()) - votes.begin();
  std::vector<PointPair> voters{seed};
  for (const auto& [bin, match] : ballots) {
    if (bin == peak || (bin + 1) % kBins == peak) voters.push_back(*match);
  }
  return voters;
}

bool explains(const Transform& pose, const Match& match, float reach) {
  const Vec3 miss = pose.point(match.moving) - match.fixed;
  return dot(miss, miss) < reach * reach &&
         std::abs(dot(normalized(pose.vector(match.moving_normal)), match.fixed_normal)) > kCosSameNormal;
}

std::optional<Proposal> proposal_of(std::vector<PointPair> inliers, const std::vector<Match>& matches, float voxel,
                                    bool finds_scale) {
  std::optional<Transform> pose;
  for (const float reach : {2.f, 1.5f, 1.f, 1.f}) {
    if (!(pose = pose_through(inliers, finds_scale))) return std::nullopt;
    inliers.clear();
    for (const Match& match : matches) {
      if (explains(*pose, match, reach * kInlierVoxels * voxel)) inliers.push_back(match);
    }
  }
  return Proposal{*pose, static_cast<float>(inliers.size()) / static_cast<float>(matches.size())};
}

}  // namespace

std::vector<Proposal> poses_from_features(const DescribedCloud& moving, const DescribedCloud& fixed, bool finds_scale,
                                          bool uses_colour) {
  const std::vector<Match> matches = find_matches(moving, fixed, uses_colour);
  const float voxel = fixed.cloud.voxel;
  const Scales scales{voxel, voxel / moving.cloud.voxel, finds_scale ? kVoteScaleSlack : 0};
  std::vector<std::vector<PointPair>> groups(matches.size());
  parallel_each(matches.size(), [&](std::size_t i) { groups[i] = voters_for(matches[i], matches, scales); });
  std::stable_sort(groups.begin(), groups.end(), [](const auto& a, const auto& b) { return a.size() > b.size(); });

  std::vector<Proposal> proposals;
  int tried = 0;
  for (const std::vector<PointPair>& group : groups) {
    const auto is_known = [&](const Proposal& known) {
      return length(known.pose.point(group[0].moving) - group[0].fixed) < 2 * kInlierVoxels * voxel;
    };
    if (std::any_of(proposals.begin(), proposals.end(), is_known)) continue;
    if (++tried > kSeedsTried) break;
    const std::optional<Proposal> proposal = proposal_of(group, matches, voxel, finds_scale);
    if (proposal && std::abs(std::log(proposal->pose.scale() / scales.ratio)) < 3 * kVoteScaleSlack)
      proposals.push_back(*proposal);
  }
  std::stable_sort(proposals.begin(), proposals.end(),
                   [](const auto& a, const auto& b) { return a.support > b.support; });
  return proposals;
}

}  // namespace groundwork::align
