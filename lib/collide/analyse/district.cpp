#include "analyse/district.h"

#include "analyse/splat_filter.h"
#include "groundwork/core/quantile.h"

namespace groundwork::collide {
namespace {

// Points at small splats, and so mostly where the scanner went.
std::vector<Vec3> pick_spots(const Splats& sample) {
  Random random(5);
  std::vector<Vec3> spots;
  while (spots.size() < kSpots) {
    std::array<std::uint32_t, 4> picks{};
    for (std::uint32_t& pick : picks) pick = random.below(sample.size());
    const auto is_smaller = [&](auto a, auto b) { return scale_of(sample.sigmas[a]) < scale_of(sample.sigmas[b]); };
    spots.push_back(sample.means[*std::min_element(picks.begin(), picks.end(), is_smaller)]);
  }
  return spots;
}

}  // namespace

SceneAnalysis analyse_district(const Splats& sample, const Sampler& sample_in, const SurveySettings& settings) {
  const SceneAnalysis whole = analyse_scene(sample, settings);
  if (sample.size() == 0) return whole;
  const std::vector<Vec3> spots = pick_spots(sample);
  const auto radius = static_cast<float>(kSpotRadiusM / settings.metres_per_unit.value_or(1));
  std::vector<float> distances, scales;
  for (std::size_t i = 0; i < sample.size(); i += 16) {
    distances.push_back(length(sample.means[i] - spots[0]));
    scales.push_back(scale_of(sample.sigmas[i]));
  }
  const float spread = quantile(std::move(distances), 0.75f), scale = quantile(std::move(scales), 0.5f);
  // A room in millimetres is as wide, but far coarser. A spot of it is a patch of wall, which passes for open ground.
  if (spread < kNarrowestDistrictRadii * radius || scale > kCoarsestDistrictRadii * radius) return whole;

  SurveySettings for_spots = whole.orientation.viewpoints_fit ? settings : without_cameras(settings);
  for_spots.viewpoints.clear();
  std::vector<SceneAnalysis> places;
  for (const Vec3 spot : spots) {
    const SceneAnalysis local = analyse_scene(sample_in(widened({spot, spot}, radius)), for_spots);
    if (local.may_be_place) places.push_back(local);
  }
  std::vector<SceneAnalysis> majority;
  for (const SceneAnalysis& place : places) {
    std::vector<SceneAnalysis> agreeing;
    std::copy_if(places.begin(), places.end(), std::back_inserter(agreeing), [&](const SceneAnalysis& other) {
      return dot(other.orientation.frame.up, place.orientation.frame.up) > kCosAlike;
    });
    if (agreeing.size() > majority.size()) majority = agreeing;
  }
  const auto is_sure = [](const SceneAnalysis& place) { return place.orientation.up_is_sure; };
  if (2 * majority.size() < spots.size() || std::none_of(majority.begin(), majority.end(), is_sure)) return whole;
  SceneAnalysis result = majority[0];
  Vec3 sum;
  for (const SceneAnalysis& place : majority) {
    sum += place.orientation.frame.up;
    if (!place.orientation.suggested_metres_per_unit) result = place;
  }
  result.orientation.viewpoints_fit = whole.orientation.viewpoints_fit;
  result.ceiling_height.reset();  // that of one spot
  // The whole tells the tilt best.
  const float along = dot(whole.orientation.frame.up, normalized(sum));
  result.orientation.frame.up =
      std::abs(along) > kCosAlike ? whole.orientation.frame.up * std::copysign(1.f, along) : normalized(sum);
  result.orientation.up_is_sure = result.orientation.up_is_sure && majority.size() == places.size();
  return result;
}

}  // namespace groundwork::collide
