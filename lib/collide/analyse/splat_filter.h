#pragma once

#include <functional>

#include "analyse/scene_analysis.h"
#include "analyse/sky.h"
#include "field/gaussian.h"
#include "groundwork/core/components.h"
#include "tuning.h"

namespace groundwork::collide {

// A splat's scale is the middle one of its three standard deviations.
inline float scale_of(Vec3 sigma) {
  return std::max(std::min(sigma.x, sigma.y), std::min(std::max(sigma.x, sigma.y), sigma.z));
}

enum Rejection : std::uint8_t { kAccepted, kFaint, kHuge, kOutside };

// Which splats of a scene count, and how they are turned upright. Its functions take stored values.
struct SplatFilter {
  Transform upright;  // from stored coordinates to Z-up metres
  Quat rotation;      // that of `upright`
  float unit_m = 1;
  float min_opacity = 0;
  std::optional<Box> bounds;  // the caller's, in stored coordinates
  Box box = kEverywhere;      // upright: around the detail, where there are no bounds
  float splat_scale_m = 0;    // the median
  float widest_detail_m = 0, widest_m = 0;
  std::optional<Dome> dome;

  bool is_near_origin(Vec3 mean) const { return dot(mean, mean) * unit_m * unit_m < kFarthestSplatM * kFarthestSplatM; }
  bool is_usable(Vec3 mean, Vec3 sigma, float opacity) const {
    // A splat just outside still shapes the surface inside.
    return opacity >= min_opacity && is_near_origin(mean) &&
           (!bounds || widened(*bounds, 2 * scale_of(sigma)).contains(mean));
  }
  bool is_detail(Vec3 sigma) const { return scale_of(sigma) * unit_m <= widest_detail_m; }
  bool is_on_dome(Vec3 upright_mean, Vec3 sigma) const {
    return dome && !is_detail(sigma * 2) && dome->holds(upright_mean);
  }
  Rejection rejection_of(Vec3 mean, Vec3 upright_mean, Vec3 sigma, float opacity) const {
    if (opacity < min_opacity) return kFaint;
    const float size_m = std::max(scale_of(sigma), largest(sigma) / kLongestPerWidest) * unit_m;
    if (size_m > widest_m || is_on_dome(upright_mean, sigma)) return kHuge;
    return is_usable(mean, sigma, opacity) && box.contains(upright_mean) ? kAccepted : kOutside;
  }
  // `placed` is the mean in the working frame.
  Gaussian gaussian_of(Vec3 placed, Vec3 sigma, Quat turn, float opacity) const {
    return make_gaussian(placed, rotated_axes(rotation * turn), sigma * unit_m, std::min(opacity, kMostOpacity));
  }
};

// Gives the upright box around the detail, by a filter that has no box or dome yet.
using DetailFinder = std::function<Box(const SplatFilter&)>;

// From a sample of the splats. Throws kBadInput if no splat is left.
SplatFilter make_splat_filter(const Splats& splats, const SurveySettings& settings, const SceneAnalysis& analysis,
                              const DetailFinder& find_detail);

}  // namespace groundwork::collide
