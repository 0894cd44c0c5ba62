#include "groundwork/align/align.h"

#include "parallel.h"
#include "polish.h"
#include "search.h"
#include "tuning.h"

namespace groundwork::align {
namespace {

bool is_related(const Fit& fit) {
  return fit.lock >= kRelatedLock || (fit.agreement >= kRelatedAgreement && fit.shared_detail >= kLeastSharedDetail);
}

bool is_convincing(const Fit& fit) {
  return fit.lock >= kSureLock || (fit.agreement >= kSureAgreement && fit.shared_detail >= kLeastSharedDetail);
}

// Adds them to the candidates, which stay in order of merit.
void settle_all(const Search& search, const std::vector<Transform>& poses, std::vector<Candidate>& candidates) {
  const std::size_t first = candidates.size();
  candidates.resize(first + poses.size());
  parallel_each(poses.size(), [&](std::size_t i) { candidates[first + i] = search.settle(poses[i]); });
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const Candidate& a, const Candidate& b) { return merit_of(a.fit) > merit_of(b.fit); });
}

// Both ways along the motion that the surfaces hold least: a corridor slides, and a round room turns.
std::vector<Transform> pushed(const Search& search, const Candidate& candidate) {
  if (!candidate.hold) return {};
  const float distance = kPushVoxels * search.voxel_at(candidate.pose);
  return {candidate.hold->loosest(distance) * candidate.pose, candidate.hold->loosest(-distance) * candidate.pose};
}

// The best, and the other poses that fit about as well.
std::vector<Candidate> leaders_of(const Search& search, const std::vector<Candidate>& candidates) {
  std::vector<Candidate> leaders;
  for (const Candidate& candidate : candidates) {
    const auto is_same = [&](const Candidate& known) { return search.is_same(known.pose, candidate.pose); };
    if (merit_of(candidate.fit) >= kRivalMerit * merit_of(candidates[0].fit) && std::ranges::none_of(leaders, is_same))
      leaders.push_back(candidate);
  }
  return leaders;
}

// A mirror image, a twin or a room of the same build locks in places too. But it differs by more than the noise of the
// scans explains, or its light and dark do not match.
Verdict verdict_on(const Search& search, const Candidate& best) {
  const Fit& fit = best.fit;
  if (!is_related(fit)) return Verdict::kUnrelated;
  if (fit.agreement >= kRelatedAgreement) return is_convincing(fit) ? Verdict::kSure : Verdict::kWeak;
  const float excess = search.self_agreement(best.pose) - fit.agreement - kMostShortfall;
  if (fit.lock - kLockPerShortfall * excess < kRelatedLock) return Verdict::kUnrelated;
  return is_convincing(fit) && excess <= 0 && fit.texture.value_or(1) >= kLeastTexture ? Verdict::kSure
                                                                                       : Verdict::kWeak;
}

Alignment searched(const Surface& moving, const Surface& fixed, const Search& search, bool finds_scale,
                   const Progress& progress) {
  std::vector<Candidate> candidates;
  const auto look = [&](Search::Look how, const char* stage, float done) {
    report_progress(progress, stage, done);
    settle_all(search, search.propose(how), candidates);
    return candidates.empty() ? Verdict::kUnrelated : verdict_on(search, candidates[0]);
  };
  Verdict verdict = look(Search::Look::kUsual, "searching", 0);
  if (verdict == Verdict::kUnrelated && finds_scale) verdict = look(Search::Look::kWider, "trying other scales", 0.3f);
  if (verdict != Verdict::kSure) verdict = look(Search::Look::kCloser, "searching more closely", 0.5f);
  if (verdict == Verdict::kUnrelated) return {};
  settle_all(search, pushed(search, candidates[0]), candidates);
  verdict = verdict_on(search, candidates[0]);
  std::vector<Candidate> leaders = leaders_of(search, candidates);
  if (leaders.size() == 1 || verdict == Verdict::kUnrelated) return {leaders[0].pose, verdict, leaders[0].fit};

  constexpr float kCosUpright = 0.9f;
  std::stable_partition(leaders.begin(), leaders.end(), [&](const Candidate& leader) {
    return moving.up && fixed.up && dot(normalized(leader.pose.vector(*moving.up)), *fixed.up) > kCosUpright;
  });
  return {leaders[0].pose, Verdict::kAmbiguous, leaders[0].fit, leaders[1].pose};
}

float rms_of(const std::vector<PointPair>& pairs, const Transform& pose) {
  double squares = 0;
  for (const PointPair& pair : pairs) squares += std::pow(length(pose.point(pair.moving) - pair.fixed), 2);
  return static_cast<float>(std::sqrt(squares / pairs.size()));
}

// The pairs choose among the ways to fit, so only sliding can make this one doubtful. Surfaces that don't confirm them
// don't get to move the pose either.
Alignment paired(const Search& search, const Settings& settings) {
  const std::optional<Transform> given = pose_through(settings.pairs, settings.finds_scale);
  if (!given) {
    throw Error(ErrorKind::kUsage, "`pairs` needs three points that do not lie on one line, in both inputs")
        .about({"pairs"});
  }
  if (!(std::abs(std::log10(given->scale())) < 8))
    throw Error(ErrorKind::kUsage, "`pairs` give a scale that no two scans have").about({"pairs"});
  const Candidate best = search.settle(*given, settings.pairs);
  const float slack = kPairsSlackVoxels * search.voxel_at(*given), miss = rms_of(settings.pairs, *given);
  if (!is_related(best.fit) || rms_of(settings.pairs, best.pose) > miss + slack)
    return {*given, Verdict::kUnrelated, search.fit_at(*given)};
  std::vector<Candidate> candidates{best};
  settle_all(search, pushed(search, best), candidates);
  const std::vector<Candidate> leaders = leaders_of(search, candidates);
  const bool is_held = leaders.size() == 1 && search.is_same(leaders[0].pose, best.pose);
  return {best.pose, is_held && miss < slack && is_convincing(best.fit) ? Verdict::kSure : Verdict::kWeak, best.fit};
}

}  // namespace

Alignment align(const Surface& moving, const Surface& fixed, const Settings& settings, const Progress& progress) {
  const Search search(moving, fixed, settings.finds_scale);
  Alignment result = settings.pairs.empty() ? searched(moving, fixed, search, settings.finds_scale, progress)
                                            : paired(search, settings);
  if (result.verdict != Verdict::kUnrelated) {
    report_progress(progress, "refining", 0.8f);
    const std::optional<Fit> sized = settings.finds_scale ? std::nullopt : search.fit_at_other_size(result.pose);
    if (sized && merit_of(*sized) > kOtherSizeMerit * merit_of(result.fit)) result.verdict = Verdict::kOtherSize;
    const Polished best = polished(moving, fixed, result.pose, search.voxel_at(result.pose), settings);
    result.pose = best.pose;
    result.fit = search.fit_at(best.pose);
    result.fit.rms = best.rms.value_or(result.fit.rms);
    if (settings.pairs.empty() && result.fit.agreement < kLeastRefinedAgreement) return {};
    if (result.verdict == Verdict::kSure && !is_convincing(result.fit)) result.verdict = Verdict::kWeak;
  }
  if (!settings.pairs.empty()) {
    if (result.verdict == Verdict::kUnrelated) result.verdict = Verdict::kWeak;
    result.pairs_rms = rms_of(settings.pairs, result.pose);
  }
  return result;
}

}  // namespace groundwork::align
