#include "analyse/up.h"

#include <set>

#include "analyse/up_candidates.h"
#include "groundwork/core/components.h"
#include "groundwork/geometry/grid.h"
#include "groundwork/geometry/plane_fit.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// Both are natural logarithms of odds, and only their differences between candidates count.
struct Candidate {
  OrientationFit fit;
  float shape = 0, prior = 0;

  float total() const { return shape + prior; }
};

float prior_of(Vec3 up, std::optional<Vec3> hint) {
  float odds = largest(max(up, -up)) > kCosAlike ? kAnyAxisOdds : 1;
  for (const Convention& convention : kConventions) {
    const float along = dot(up, convention.up);
    odds +=
        (along > kCosAlike ? convention.level_odds : 0) + convention.tilted_odds * std::exp(kTiltFalloff * (along - 1));
  }
  return std::log(odds) + (hint && dot(up, *hint) > kCosLevel ? kHintLogOdds : 0);
}

// From -1 to 1: whether more of the plan is taken up in the lower part of a room than in the upper. Walls take up as
// much of each, so what is left is furniture.
float fuller_below(const std::vector<Surfel>& surfels, const OrientationFit& fit, float room_height) {
  std::array<std::set<std::array<int, 3>>, 2> cells;
  const Vec3 east = perpendicular(fit.up) * (kFurnitureCellsPerHeight / room_height), north = cross(fit.up, east);
  for (const Surfel& surfel : surfels) {
    const float tenths = 10 * (dot(surfel.centre, fit.up) - fit.floor_height) / room_height, off = std::abs(tenths - 5);
    const Vec3 place =
        max(min(surfel.centre - surfels.front().centre, all_axes(1e6f * room_height)), all_axes(-1e6f * room_height));
    if (off > 1 && off < 4)
      cells[tenths > 5].insert({floor_int(dot(place, east)), floor_int(dot(place, north)), floor_int(tenths)});
  }
  const auto low = static_cast<float>(cells[0].size()), high = static_cast<float>(cells[1].size());
  return std::tanh(4 * (low - high) / (low + high + 1));
}

// For the line, whichever way up it is: floors and ceilings are the broadest sheets, and each keeps to one level.
float evidence_for_axis(const std::vector<Surfel>& surfels, const OrientationFit& fit, const OrientationFit& flipped) {
  return kOneLevelWeight * std::log(fit.one_level + flipped.one_level + kNoiseShare) +
         kLevelShareWeight * std::log(share_facing(surfels, fit.up, kCosFacing) + kNoiseShare);
}

// For `fit` and against `flipped`. Only the first term is strong, and only outdoors: a room is much the same upside
// down.
float evidence_for_sign(const std::vector<Surfel>& surfels, const OrientationFit& fit, const OrientationFit& flipped) {
  const auto height_of = [&](const Surfel& surfel) { return dot(surfel.centre, fit.up); };
  const float low = quantile_of(surfels, 2 * kStrayShare, height_of),
              high = quantile_of(surfels, 1 - 2 * kStrayShare, height_of);
  const float least_range = kThinnestScene * std::sqrt(std::max(fit.floor_area, flipped.floor_area));
  const float range = std::max(high - low, least_range), middle = (low + high) / 2;
  if (!std::isnormal(range)) return 0;
  float lowness = 0;
  for (const Surfel& surfel : surfels)
    lowness += surfel.weight * std::clamp(2 * (middle - height_of(surfel)) / range, -1.f, 1.f);
  // Whoever levels a scan puts its origin on the floor, and a scanner starts below half way up.
  const float origin = 2 * middle / range,
              origin_lowness = std::abs(origin) < kFarthestOrigin ? std::clamp(origin, -1.f, 1.f) : 0;
  const float brighter = fit.roofed() * fit.brighter_above - flipped.roofed() * flipped.brighter_above;
  const float room_height = -flipped.floor_height - fit.floor_height;
  const float furniture =
      room_height < kPartly * range
          ? 0
          : kFullerBelowWeight * fuller_below(surfels, fit, room_height) +
                kLowFurnitureWeight * std::tanh((fit.low_furniture - flipped.low_furniture) / kAmpleFurnitureShare);
  // Ceilings are often at several heights.
  const float flatter = (fit.one_level - flipped.one_level) / (fit.one_level + flipped.one_level + kNoiseShare);
  return kLownessWeight * lowness + kFlatterWeight * flatter + kOriginWeight * origin_lowness +
         (fit.roofed() + flipped.roofed()) / 2 * furniture +
         kBrightnessWeight * std::clamp(brighter, -kMostBrightness, kMostBrightness);
}

// On hills the commonest normal is that of some slope.
bool is_rolling_ground(const std::vector<Surfel>& surfels, const OrientationFit& fit) {
  const float ground = share_facing(surfels, fit.up, kCosGround);
  return ground > kMostly && share_facing(surfels, fit.up, kCosParallel) < kPartly * ground && fit.roofed() < kPartly &&
         fit.one_level < kNearlyAll * fit.floor_share;
}

// Across the plane that the ground lies around. Land has a slope of its own, so an axis close to that is likelier.
Vec3 up_of_rolling_ground(const std::vector<Surfel>& surfels, Vec3 guess) {
  PlaneFit points;
  for (const Surfel& surfel : surfels) points.add(surfel.centre, surfel.weight);
  const Vec3 normal = points.plane().normal;
  if (std::abs(dot(normal, guess)) < kCosGround) return guess;
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    if (std::abs(dot(normal, axis)) > kCosAlike) return dot(axis, guess) < 0 ? -axis : axis;
  }
  return dot(normal, guess) < 0 ? -normal : normal;
}

// In a corridor the walls are the broadest sheets. But they are alike, and a floor is unlike its ceiling.
bool is_corridor_between(const OrientationFit& fit, const OrientationFit& walls) {
  const float height = fit.room_height, width = walls.room_height;
  return fit.roofed() > kMostly && height > width && height < kHighestCorridorWidths * width &&
         fit.floor_area > kShortestCorridorHeights * height * width &&
         fit.brighter_above > kCorridorContrast + 2 * std::abs(walls.brighter_above);
}

std::vector<Candidate> weigh_candidates(const std::vector<Surfel>& surfels, std::optional<Vec3> hint) {
  const std::vector<Vec3> axes = candidate_axes(surfels, {hint.value_or(kConventions.front().up)});
  std::vector<Candidate> all(2 * axes.size());
  parallel_tasks(axes.size(), [&](std::size_t i) {
    OrientationFit fit, flipped;
    side_by_side([&] { fit = fit_orientation(surfels, axes[i]); },
                 [&] { flipped = fit_orientation(surfels, -axes[i]); });
    const float axis = evidence_for_axis(surfels, fit, flipped), sign = evidence_for_sign(surfels, fit, flipped);
    all[2 * i] = {fit, axis + sign, prior_of(fit.up, hint)};
    all[2 * i + 1] = {flipped, axis - sign, prior_of(flipped.up, hint)};
  });
  const Candidate walls =
      *std::max_element(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.shape < b.shape; });
  for (Candidate& candidate : all) {
    if (is_corridor_between(candidate.fit, walls.fit)) candidate.shape = walls.shape + kCorridorLogOdds;
  }
  std::stable_sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.total() > b.total(); });
  return all;
}

}  // namespace

FoundUp find_up(const std::vector<Surfel>& surfels, std::optional<Vec3> hint) {
  std::vector<Candidate> rivals = weigh_candidates(surfels, hint);
  const Candidate best = rivals.front();
  std::erase_if(rivals, [&](const Candidate& rival) { return dot(rival.fit.up, best.fit.up) > kCosLevel; });
  const auto best_by = [&](float Candidate::*part) {
    return *std::max_element(rivals.begin(), rivals.end(),
                             [&](const auto& a, const auto& b) { return a.*part < b.*part; });
  };
  const Candidate by_shape = best_by(&Candidate::shape), by_prior = best_by(&Candidate::prior);
  const float shape_lead = best.shape - by_shape.shape, lead = best.total() - rivals.front().total();
  const bool follows_hint = hint && dot(best.fit.up, *hint) > kCosLevel;
  const bool is_expected = hint ? follows_hint : best.prior > kConventionalLogOdds;

  FoundUp found{best.fit};
  found.evidence = follows_hint                                  ? UpEvidence::kHint
                   : shape_lead > kSlightLogOdds || !is_expected ? UpEvidence::kGeometry
                                                                 : UpEvidence::kConvention;
  found.sure = is_expected && lead > kClearLogOdds && shape_lead > (hint ? -kClearLogOdds : kSlightLogOdds);
  found.other = (shape_lead < 0 ? by_shape : is_expected ? rivals.front() : by_prior).fit.up;
  if (is_rolling_ground(surfels, best.fit)) {
    found.fit = fit_orientation(surfels, follows_hint ? *hint : up_of_rolling_ground(surfels, best.fit.up));
    found.sure = found.sure && follows_hint;
  }
  return found;
}

}  // namespace groundwork::collide
