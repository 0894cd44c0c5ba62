#include "search.h"

#include "descriptors.h"
#include "groundwork/core/lists.h"
#include "groundwork/core/random.h"
#include "icp.h"
#include "lock.h"
#include "parallel.h"
#include "planes.h"
#include "tuning.h"

namespace groundwork::align {
namespace {

// Both surfaces have voxels of several sizes, each a third of an octave from the next.
constexpr float kLevelStep = 1.26f;
constexpr int kWidestReach = 4;  // in levels, each way

struct Level {
  std::optional<DescribedCloud> described;
  std::optional<JudgedCloud> judged;
};

class Pyramid {
 public:
  Pyramid(const Points& points, float voxel, int reach)
      : points_(points), voxel_(voxel), reach_(reach), levels_(2 * reach + 1) {}

  std::size_t size() const { return levels_.size(); }
  void build(std::size_t index) {
    const float voxel = voxel_ * std::pow(kLevelStep, static_cast<float>(index) - static_cast<float>(reach_));
    levels_[index].described = described(cloud_of(points_, voxel, kSparsest));
    levels_[index].judged.emplace(levels_[index].described->cloud);
  }
  // Coarser for a higher number; 0 has the voxel that was given.
  const Level& at(int level) const { return levels_[std::clamp(level, -reach_, reach_) + reach_]; }

 private:
  const Points& points_;
  float voxel_;
  int reach_;
  std::vector<Level> levels_;
};

Points sample_of(const Points& points, std::size_t most) {
  Points sample;
  Random random(1);
  for (std::size_t i = 0; i < points.positions.size(); ++i) {
    if (random.below(points.positions.size()) < most) sample.add(points, i);
  }
  return sample;
}

}  // namespace

Search::Search(const Surface& moving, const Surface& fixed, bool finds_scale)
    : moving_(moving), fixed_(fixed), finds_scale_(finds_scale) {
  parallel_each(2, [&](std::size_t side) {
    (side == 0 ? moving_voxel_ : fixed_voxel_) = voxel_for((side == 0 ? moving : fixed).cover, kSearchVoxels);
    samples_[side] = sample_of((side == 0 ? moving : fixed).sharpest(), kLockPoints);
  });
}

float Search::voxel_at(const Transform& pose) const {
  const float moved = moving_voxel_ * static_cast<float>(pose.scale());
  const float finest = std::max(moved, fixed_voxel_) * std::sqrt(1.f * kSearchVoxels / kMostSearchVoxels);
  return kJudgingShare * std::max(std::min(moved, fixed_voxel_), finest);
}

bool Search::is_same(const Transform& a, const Transform& b) const {
  return distance_between(a, b, moving_.cover.positions) < kSameVoxels * voxel_at(a);
}

std::vector<Transform> Search::propose(Look look) const {
  const bool closer = look == Look::kCloser, wider = look == Look::kWider;
  const float zoom = closer ? kCloserZoom : 1, shared_voxel = voxel_at({}) / kJudgingShare;
  const int reach = !finds_scale_ ? 0 : closer ? 1 : wider ? kWidestReach : 2;
  Pyramid moving(moving_.cover, zoom * (finds_scale_ ? moving_voxel_ : shared_voxel), reach);
  Pyramid fixed(fixed_.cover, zoom * (finds_scale_ ? fixed_voxel_ : shared_voxel), reach);
  parallel_each(2 * moving.size(), [&](std::size_t i) { (i % 2 == 0 ? moving : fixed).build(i / 2); });
  // For a scale that is `steps` levels over the ratio of the two voxels.
  const auto levels_for = [&](int steps) { return std::pair(&moving.at(steps / 2 - steps), &fixed.at(steps / 2)); };
  const Cloud &moving_cloud = moving.at(0).described->cloud, &fixed_cloud = fixed.at(0).described->cloud;

  std::vector<Proposal> proposals;
  const bool has_colours = moving_cloud.has_colours && fixed_cloud.has_colours;
  for (int steps = -2 * reach; steps <= 2 * reach; ++steps) {
    if (wider && std::abs(steps) <= reach) continue;  // the usual look has tried these
    const auto [from, to] = levels_for(steps);
    for (const Proposal& proposal : poses_from_features(*from->described, *to->described, finds_scale_, has_colours))
      proposals.push_back(proposal);
  }
  std::stable_sort(proposals.begin(), proposals.end(),
                   [](const auto& a, const auto& b) { return a.support > b.support; });
  std::vector<Candidate> candidates;
  const auto add = [&](std::vector<Candidate>& list, const Candidate& candidate) {
    const auto is_it = [&](const Candidate& known) { return is_same(known.pose, candidate.pose); };
    if (std::ranges::none_of(list, is_it)) list.push_back(candidate);
  };
  for (const Proposal& proposal : proposals) {
    if (candidates.size() < kProposals) add(candidates, {proposal.pose, {}});
  }
  if (look == Look::kUsual) add(candidates, {});  // as they are stored
  if (!wider) {
    for (const Transform& pose : poses_from_planes(moving_cloud, fixed_cloud, finds_scale_))
      add(candidates, {pose, {}});
  }

  parallel_each(candidates.size(), [&](std::size_t i) {
    Candidate& candidate = candidates[i];
    const double ratio = candidate.pose.scale() * moving_cloud.voxel / fixed_cloud.voxel;
    const auto steps = static_cast<int>(std::lround(std::log(ratio) / std::log(kLevelStep)));
    // Shrunk further, one has too few voxels to show its detail, and any room fits in any cupboard.
    if (std::abs(steps) > 2 * kWidestReach) return;
    const auto [from, to] = levels_for(steps);
    candidate.pose = run_icp(from->judged->cloud, to->judged->cloud, candidate.pose, {finds_scale_, 12, 600}).pose;
    candidate.fit = measure_fit(*from->judged, *to->judged, candidate.pose, 2000);
  });
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const auto& a, const auto& b) { return merit_of(a.fit) > merit_of(b.fit); });
  std::vector<Candidate> finalists;
  for (const Candidate& candidate : candidates) {
    if (finalists.size() < kFinalists && candidate.fit.overlap > 0) add(finalists, candidate);
  }
  return mapped(finalists, &Candidate::pose);
}

std::array<Cloud, 2> Search::clouds_at(const Transform& pose, float voxels) const {
  const float voxel = voxels * voxel_at(pose);
  return {cloud_of(moving_.cover, voxel / static_cast<float>(pose.scale()), kSparsest),
          cloud_of(fixed_.cover, voxel, kSparsest)};
}

// Splats' centres lock better than the area that they cover: dense ones in small voxels, and sparse ones in larger.
Fit Search::judged(std::array<Cloud, 2> clouds, const Transform& pose) const {
  Fit fit = measure_fit(JudgedCloud(std::move(clouds[0])), JudgedCloud(std::move(clouds[1])), pose, 10'000);
  const auto lock_at = [&](float voxel) {
    return measure_lock(cloud_of(samples_[0], voxel / static_cast<float>(pose.scale()), 0),
                        cloud_of(samples_[1], voxel, 0), pose);
  };
  fit.lock = std::max(lock_at(voxel_at(pose)), lock_at(kCoarseLockVoxels * voxel_at(pose)));
  return fit;
}

Candidate Search::settle(Transform pose, std::span<const PointPair> anchors) const {
  if (!anchors.empty()) {  // which were picked by eye, and may be further off than a proposal
    const auto [moving, fixed] = clouds_at(pose, 2);
    pose = run_icp(moving, fixed, pose, {finds_scale_, 12, 3000, anchors}).pose;
  }
  std::array<Cloud, 2> clouds = clouds_at(pose);
  const IcpResult result = run_icp(clouds[0], clouds[1], pose, {finds_scale_, 20, 3000, anchors});
  return {result.pose, judged(std::move(clouds), result.pose), result.last_step};
}

Fit Search::fit_at(const Transform& pose) const { return judged(clouds_at(pose), pose); }

std::optional<Fit> Search::fit_at_other_size(const Transform& pose) const {
  const auto [moving, fixed] = clouds_at(pose);
  const Transform sized = run_icp(moving, fixed, pose, {true, 20, 3000}).pose;
  return std::abs(sized.scale() - 1) > kOtherSizeShare ? std::optional(fit_at(sized)) : std::nullopt;
}

float Search::self_agreement(const Transform& pose) const {
  std::array<float, 2> agreements{1, 1};
  parallel_each(2, [&](std::size_t side) {
    const Surface& surface = side == 0 ? moving_ : fixed_;
    if (surface.first_half == 0) return;
    const float voxel = voxel_at(pose) / (side == 0 ? static_cast<float>(pose.scale()) : 1);
    const std::vector<Vec3>& all = surface.cover.positions;
    const auto half = [&](auto begin, auto end) {
      return JudgedCloud(cloud_of({{begin, end}, {}, {}}, voxel, kSparsest));
    };
    const auto middle = all.begin() + surface.first_half;
    agreements[side] = measure_fit(half(all.begin(), middle), half(middle, all.end()), {}, 5000).agreement;
  });
  return std::min(agreements[0], agreements[1]);
}

}  // namespace groundwork::align
