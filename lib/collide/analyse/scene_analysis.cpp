#include "analyse/scene_analysis.h"

#include "analyse/orientation.h"
#include "groundwork/core/components.h"
#include "groundwork/core/error.h"
#include "groundwork/core/text.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

bool has_ceiling(const OrientationFit& fit) { return fit.roofed() > kPartly && fit.floor_share > kLeastFloorShare; }

// Whatever its size. A crate or a guitar has a floor and a ceiling too, but is empty, or has little level floor.
bool is_furnished_interior(const OrientationFit& fit) {
  return has_ceiling(fit) && fit.one_level > kAmpleFloorShare && fit.furniture > kLeastFurnitureShare &&
         fit.floor_area > kLeastFloorPerHeightSquared * fit.room_height * fit.room_height;
}

// An object may have a flat side, but that is neither much of it nor wide for its height.
bool has_ground(const OrientationFit& fit) {
  return fit.one_level > kAmpleFloorShare || fit.floor_area > fit.top_height * fit.top_height;
}

double two_digits(double value) {
  const double step = std::pow(10, std::floor(std::log10(value)) - 1);
  return step < 1 ? std::round(value / step) / std::round(1 / step) : std::round(value / step) * step;
}

}  // namespace

void require_range(const char* name, double value, double lowest, double highest) {
  const double slack = 1e-6 * std::abs(value);  // for limits that went through single precision
  if (value >= lowest - slack && value <= highest + slack && std::isfinite(value)) return;
  throw Error(ErrorKind::kUsage, std::string(name) + " must be from " + to_text(lowest) + " to " + to_text(highest) +
                                     ", not " + to_text(static_cast<float>(value)));
}

void validate(const SurveySettings& settings) {
  if (settings.up) require_range("the length of up", length(*settings.up), 1e-6, 1e6);
  if (settings.metres_per_unit) require_range("metres per unit", *settings.metres_per_unit, 1e-9, 1e9);
  require_range("the least opacity", settings.min_opacity, 0, 1);
  require_range("the agent's radius", settings.agent.radius_m, 0.01, 10);
  require_range("the agent's height", settings.agent.height_m, 0.05, 50);
  require_range("the step height", settings.agent.step_height_m, 0, 10);
  require_range("the steepest slope", settings.agent.max_slope_degrees, 0, 89.9);
  if (settings.start && !is_finite(*settings.start)) throw Error(ErrorKind::kUsage, "the start is not a point");
  if (const auto& box = settings.bounds;
      box && (!(smallest(box->size()) > 0) || !is_finite(box->min) || !is_finite(box->max))) {
    throw Error(ErrorKind::kUsage, "the bounds are empty: give the lowest corner, then the highest");
  }
}

SceneAnalysis analyse_scene(const Splats& splats, const SurveySettings& settings) {
  validate(settings);
  const std::vector<Surfel> surfels = find_surfels(splats);
  const FoundUp found =
      settings.up ? FoundUp{fit_orientation(surfels, normalized(*settings.up)), true} : find_up(surfels);
  const OrientationFit& fit = found.fit;
  const double unit_m = settings.metres_per_unit.value_or(1);

  SceneAnalysis result{{{fit.up, unit_m}, found.sure, {}}, false, unit_m};
  const double room_m = fit.room_height * unit_m, top_m = fit.top_height * unit_m;
  const double floor_m2 = fit.floor_area * unit_m * unit_m;
  auto& suggested = result.orientation.suggested_metres_per_unit;
  bool unusable = false;
  const bool room_fits = room_m >= kLowestRoomM && room_m <= kHighestRoomM;
  if (has_ceiling(fit) && room_fits && floor_m2 > kSmallestRoomM2) {
    result.may_be_place = true;
  } else if (is_furnished_interior(fit)) {
    result.may_be_place = unusable = true;
    suggested = two_digits(kUsualRoomHeightM / fit.room_height);
  } else if (has_ground(fit)) {
    result.may_be_place = floor_m2 > kSmallestOpenPlaceM2;
    unusable = top_m > kHighestOutdoorM;
    const bool cramped =
        top_m > 0 && top_m < kUsualOutdoorHeightM / 2 && floor_m2 < kCrampedOpenPlaceM2 && result.may_be_place;
    if (fit.roofed() > kNearlyAll && (unusable || cramped) && !room_fits) {
      // A bare interior: as it is, there would be standing room only on its roof.
      unusable = true;
      suggested = two_digits(kUsualRoomHeightM / fit.room_height);
    } else if (unusable || cramped) {
      suggested = two_digits(kUsualOutdoorHeightM / fit.top_height);
    }
  }
  result.may_be_place |= settings.start.has_value();
  // Without a floor, nothing tells which way a thing stands.
  if (!result.may_be_place && !settings.up) result.orientation.up_is_sure = false;
  if (unusable && !settings.metres_per_unit) result.working_metres_per_unit = *suggested;
  return result;
}

}  // namespace groundwork::collide
