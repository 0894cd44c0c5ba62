#include "analyse/scene_analysis.h"

#include "analyse/scale.h"
#include "analyse/splat_filter.h"
#include "analyse/up.h"
#include "groundwork/core/components.h"
#include "groundwork/core/error.h"
#include "groundwork/core/text.h"
#include "groundwork/geometry/boxes.h"
#include "tuning.h"

namespace groundwork::collide {

namespace {

// A room is scanned from inside. Anything else may be scanned from around, or from the air.
bool holds_viewpoints(const std::vector<Surfel>& surfels, Layout layout, const std::vector<Vec3>& viewpoints) {
  Box box;
  for (int axis = 0; axis < 3 && !viewpoints.empty(); ++axis) {
    const auto along = [&](const Surfel& surfel) { return surfel.centre[axis]; };
    box.min[axis] = quantile_of(surfels, kStrayShare, along);
    box.max[axis] = quantile_of(surfels, 1 - kStrayShare, along);
  }
  if (layout != Layout::kInterior) box = widened(box, kFarthestCameraWidths * largest(box.size()));
  const std::size_t inside =
      std::count_if(viewpoints.begin(), viewpoints.end(), [&](Vec3 point) { return box.contains(point); });
  return inside >= kPartly * viewpoints.size();
}

}  // namespace

SurveySettings without_cameras(SurveySettings settings) {
  settings.likely_up.reset();
  settings.viewpoints.clear();
  return settings;
}

void require_range(const char* name, double value, double lowest, double highest) {
  const double slack = 1e-6 * std::abs(value);  // for limits that went through single precision
  if (value >= lowest - slack && value <= highest + slack && std::isfinite(value)) return;
  throw Error(ErrorKind::kUsage, std::string(name) + " must be from " + to_text(lowest) + " to " + to_text(highest) +
                                     ", not " + to_text(static_cast<float>(value)));
}

void validate(const SurveySettings& settings) {
  if (settings.up) require_range("the length of up", length(*settings.up), 1e-6, 1e6);
  if (settings.likely_up) require_range("the length of the likely up", length(*settings.likely_up), 1e-6, 1e6);
  if (!std::all_of(settings.viewpoints.begin(), settings.viewpoints.end(), [](Vec3 point) { return is_finite(point); }))
    throw Error(ErrorKind::kUsage, "a viewpoint is not a point");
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
  const auto hint = settings.likely_up ? std::optional(normalized(*settings.likely_up)) : std::nullopt;
  const FoundUp found =
      settings.up ? FoundUp{fit_orientation(surfels, normalized(*settings.up)), true} : find_up(surfels, hint);
  const double unit_m = settings.metres_per_unit.value_or(1);
  const std::vector<Surfel> upright = stood_upright(surfels, found.fit);
  const Layout layout = layout_of(upright, found.fit, unit_m);
  if (!holds_viewpoints(surfels, layout, settings.viewpoints)) {
    SceneAnalysis without = analyse_scene(splats, without_cameras(settings));
    without.orientation.viewpoints_fit = false;
    return without;
  }
  const bool looks_like_place = layout == Layout::kInterior || layout == Layout::kOpenGround;

  SceneAnalysis result{
      {{found.fit.up, unit_m}, found.sure, {}, found.evidence}, looks_like_place || settings.start, unit_m};
  if (settings.kind) result.may_be_place = settings.kind == SceneKind::kPlace;
  Orientation& orientation = result.orientation;
  // Without a floor, a thing's shape does not tell which way it stands.
  if (layout == Layout::kObject && !settings.up) {
    orientation.up_is_sure = hint && !result.may_be_place;
    if (orientation.up_is_sure) {
      orientation.frame.up = *hint;
      orientation.up_evidence = UpEvidence::kHint;
    }
  }
  if (layout == Layout::kObjectOnGround && !settings.up && !hint) orientation.up_is_sure = false;
  if (!orientation.up_is_sure) orientation.other_up = found.other;
  orientation.scale_is_sure = settings.metres_per_unit.has_value();
  if (settings.metres_per_unit) orientation.scale_evidence = ScaleEvidence::kGiven;
  if (!result.may_be_place) return result;

  std::vector<float> scales;
  for (std::size_t i = 0; i < splats.size(); i += splats.size() / kAnalysedSplats + 1)
    scales.push_back(scale_of(splats.sigmas[i]));
  const bool is_interior = layout == Layout::kInterior || (!looks_like_place && found.fit.roofed() > kNearlyAll);
  if (is_interior) result.ceiling_height = found.fit.floor_height + found.fit.room_height;
  judge_scale(find_measures(upright, found.fit, is_interior, settings.viewpoints, quantile(std::move(scales), 0.5f)),
              found.fit.floor_area, settings, result);
  // Ground that is too small to stand on may be the flat side of anything.
  if (!is_interior && result.working_metres_per_unit > unit_m && orientation.up_evidence > UpEvidence::kHint) {
    orientation.up_is_sure = false;
    orientation.other_up = found.other;
  }
  return result;
}

}  // namespace groundwork::collide
