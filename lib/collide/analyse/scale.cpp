// Each measure makes some units likelier than others. Their product is summed over a grid of the unit's logarithm.
#include "analyse/scale.h"

#include <numbers>

namespace groundwork::collide {
namespace {

double normal_density(double off, double spread) {
  return std::exp(-off * off / (2 * spread * spread)) / (spread * std::sqrt(2 * std::numbers::pi));
}

double log_unit_from(const Measure& measure) { return std::log(measure.usual.metres / measure.units); }

double likelihood(const Measure& measure, double log_unit) {
  const auto [metres, spread, doubt] = measure.usual;
  const double off = log_unit - log_unit_from(measure);
  return (1 - doubt) * normal_density(off, spread) + doubt * normal_density(off, spread + kDoubtfulLogSpread);
}

double likelihood(const std::vector<Measure>& measures, double log_unit) {
  double product = 1;
  for (const Measure& measure : measures) product *= likelihood(measure, log_unit);
  return product;
}

class Posterior {
 public:
  explicit Posterior(const std::vector<Measure>& measures)
      : first_(log_unit_from(measures.front()) - kSteps / 2.0 * kStep) {
    for (std::size_t i = 0; i < kSteps; ++i)
      sums_[i] = (i > 0 ? sums_[i - 1] : 0) + likelihood(measures, first_ + i * kStep) * kStep;
  }

  double area() const { return sums_.back(); }
  double unit_at(double share) const {
    return std::exp(first_ + kStep * (std::lower_bound(sums_.begin(), sums_.end(), share * area()) - sums_.begin()));
  }

 private:
  static constexpr std::size_t kSteps = 1000;
  static constexpr double kStep = 0.015;
  double first_;
  std::array<double, kSteps> sums_{};
};

double two_digits(double value) {
  const double step = std::pow(10, std::floor(std::log10(value)) - 1);
  return step < 1 ? std::round(value / step) / std::round(1 / step) : std::round(value / step) * step;
}

// Whether the agent would not fit under the ceiling, or on the floor.
bool is_cramped(const std::vector<Measure>& measures, float floor_area, double unit_m, const Agent& agent) {
  if (measures.front().evidence == ScaleEvidence::kCeiling)
    return measures.front().units * unit_m < agent.height_m + kCellM;
  return floor_area * std::pow(unit_m * Agent{}.height_m / agent.height_m, 2) < kSmallestOpenPlaceM2;
}

}  // namespace

void judge_scale(const std::vector<Measure>& measures, float floor_area, const SurveySettings& settings,
                 SceneAnalysis& analysis) {
  if (measures.empty()) return;
  const Posterior posterior(measures);
  if (!std::isnormal(posterior.area())) return;
  Orientation& orientation = analysis.orientation;
  const bool is_given = settings.metres_per_unit.has_value();
  const double unit_m = orientation.frame.metres_per_unit;
  double best_m = posterior.unit_at(0.5);
  const double odds =
      likelihood(measures, std::log(unit_m)) * kOtherUnitsLogRange / posterior.area() * (is_given ? kGivenUnitOdds : 1);
  const bool has_no_room = is_cramped(measures, floor_area, unit_m, settings.agent) && floor_area > 0;
  while (has_no_room && is_cramped(measures, floor_area, best_m, settings.agent)) best_m *= kUnlikelyUnitFactor;
  orientation.scale_range = {two_digits(posterior.unit_at(0.05)),
                             two_digits(std::max(best_m, posterior.unit_at(0.95)))};

  const auto support = [&](const Measure& measure) { return likelihood(measure, std::log(best_m)); };
  const auto strongest = std::max_element(measures.begin(), measures.end(),
                                          [&](const Measure& a, const Measure& b) { return support(a) < support(b); });
  if (!is_given) orientation.scale_evidence = strongest->evidence;

  // A tall hall with a landing is like a room with a table, but larger. Nothing is like a room that is too low, and
  // nobody carries a camera higher because the hall is tall.
  const bool may_be_hall = best_m < unit_m && std::none_of(measures.begin(), measures.end(), [](const Measure& m) {
                             return m.evidence == ScaleEvidence::kScannerHeight;
                           });
  const double harmless = odds < kUnlikelyUnitOdds && !may_be_hall ? kUnlikelyUnitFactor : kDoubtfulUnitFactor;
  const bool is_far_off = std::abs(std::log(best_m / unit_m)) > std::log(harmless);
  // The splats' size by itself tells next to nothing.
  if (has_no_room || (odds < (measures.size() > 1 ? kDoubtfulUnitOdds : kHopelessUnitOdds) && is_far_off)) {
    orientation.suggested_metres_per_unit = two_digits(best_m);
    orientation.scale_is_sure = false;
    if (has_no_room || (!is_given && odds < kHopelessUnitOdds)) analysis.working_metres_per_unit = two_digits(best_m);
  } else if (!is_given) {
    // One measure may fit by chance: a hall of twice the height has a ceiling too.
    const auto agrees = [](const Measure& m) {
      return m.usual.log_spread < kExactLogSpread && std::abs(log_unit_from(m)) < 2 * m.usual.log_spread;
    };
    orientation.scale_is_sure = std::count_if(measures.begin(), measures.end(), agrees) > 1;
  }
}

}  // namespace groundwork::collide
