#include "finish/flights.h"

#include <numbers>

#include "groundwork/geometry/boxes.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// The part of the upper nosing that lies behind the lower.
Nosing part_behind(const Nosing& lower, const Nosing& upper) {
  const Vec3 across = upper.right - upper.left;
  const auto behind = [&](Vec3 end) {
    const float share = dot(end - upper.left, lower.rightward()) / dot(across, lower.rightward());
    return upper.left + across * std::clamp(share, 0.f, 1.f);
  };
  return {behind(lower.left), behind(lower.right), upper.rise_m};
}

// The width over which one can step from one to the other; 0 if they are not neighbours in a flight.
float shared_width_m(const Nosing& lower, const Nosing& upper, float steepest) {
  if (dot(lower.rightward(), upper.rightward()) < kCosSharpestWinder) return 0;
  const Nosing part = part_behind(lower, upper);
  const Vec3 across = lower.right - lower.left;
  const Vec3 below = lower.left + across * (dot(part.middle() - lower.left, across) / dot(across, across));
  const float going_m = going_between(lower, upper), rise_m = part.middle().z - below.z;
  const bool is_tread = going_m <= kDeepestTreadM && rise_m <= steepest * going_m;
  const bool is_riser =
      std::abs(rise_m - upper.rise_m) <= kStairNoiseM + kSteepestNosing * going_m &&
      kMostUnevenRisers * std::min(lower.rise_m, upper.rise_m) >= std::max(lower.rise_m, upper.rise_m);
  return is_tread && is_riser && rise_m >= kLowestRiserM ? length(part.right - part.left) : 0;
}

}  // namespace

float going_between(const Nosing& lower, const Nosing& upper) {
  return dot(part_behind(lower, upper).middle() - lower.left, lower.upstairs());
}

std::vector<Flight> find_flights(const std::vector<Nosing>& nosings, const Agent& agent) {
  struct Link {
    float width_m;
    std::size_t lower, upper;
  };
  const float steepest = std::tan(agent.max_slope_degrees * std::numbers::pi_v<float> / 180);
  std::vector<Box> reaches(nosings.size());
  for (std::size_t i = 0; i < nosings.size(); ++i) {
    const Nosing& nosing = nosings[i];
    reaches[i] = widened({min(nosing.left, nosing.right), max(nosing.left, nosing.right)}, kDeepestTreadM / 2);
  }
  std::vector<Link> links;
  for (std::size_t lower = 0; lower < nosings.size(); ++lower) {
    for (std::size_t upper = 0; upper < nosings.size(); ++upper) {
      if (!overlap_in_plan(reaches[lower], reaches[upper])) continue;
      const float width_m = shared_width_m(nosings[lower], nosings[upper], steepest);
      if (width_m >= kNarrowestStairM) links.push_back({width_m, lower, upper});
    }
  }
  std::ranges::stable_sort(links, std::greater(), &Link::width_m);
  constexpr std::size_t kNone = SIZE_MAX;
  std::vector<std::size_t> above(nosings.size(), kNone), below = above;
  for (const auto [width_m, lower, upper] : links) {
    if (above[lower] != kNone || below[upper] != kNone) continue;
    above[lower] = upper;
    below[upper] = lower;
  }
  std::vector<Flight> flights;
  for (std::size_t first = 0; first < nosings.size(); ++first) {
    if (below[first] != kNone || above[first] == kNone) continue;
    flights.emplace_back();
    for (std::size_t i = first; i != kNone; i = above[i]) flights.back().push_back(nosings[i]);
  }
  return flights;
}

}  // namespace groundwork::collide
