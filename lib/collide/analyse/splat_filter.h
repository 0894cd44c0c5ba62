#pragma once

#include "analyse/scene_analysis.h"
#include "analyse/sky.h"
#include "field/gaussian.h"
#include "groundwork/core/components.h"

namespace groundwork::collide {

inline constexpr float kBackgroundM = 15;  // kept around the detail of a place

// The middle one of the three.
inline float width_of(Vec3 sigma) {
  return std::max(std::min(sigma.x, sigma.y), std::min(std::max(sigma.x, sigma.y), sigma.z));
}
enum Rejection : std::uint8_t { kAccepted, kFaint, kHuge, kOutside };

// Which splats of a scene count, and how they are turned upright.
struct SplatFilter {
  Transform upright;  // from stored coordinates to Z-up metres
  Quat rotation;      // that of `upright`
  float unit_m = 1;
  float min_opacity = 0;
  std::optional<Box> bounds;  // the caller's, in stored coordinates
  Box box;                    // upright; it counts where there are no bounds
  float splat_scale_m = 0;    // the median width of a splat, as a standard deviation
  float widest_detail_m = 0, widest_m = 0;
  std::optional<Dome> dome;

  bool is_near_origin(Vec3 mean) const { return length(mean) * unit_m < 1e7f; }
  bool is_in_bounds(Vec3 mean, Vec3 sigma) const {
    if (!is_near_origin(mean)) return false;
    if (!bounds) return true;
    // A splat just outside still shapes the surface inside.
    const Vec3 reach = all_axes(2 * width_of(sigma));
    return Box{bounds->min - reach, bounds->max + reach}.contains(mean);
  }
  bool is_on_dome(Vec3 mean, Vec3 sigma) const {
    return dome && width_of(sigma) * unit_m > widest_detail_m / 2 && dome->holds(upright.point(mean));
  }
  Rejection rejection_of(Vec3 mean, Vec3 sigma, float opacity) const {
    const Vec3 sigma_m = sigma * unit_m;
    const bool inside = is_in_bounds(mean, sigma) && (bounds || box.contains(upright.point(mean)));
    const bool huge = is_on_dome(mean, sigma) || width_of(sigma_m) > widest_m || largest(sigma_m) > 4 * widest_m;
    return opacity < min_opacity ? kFaint : huge ? kHuge : inside ? kAccepted : kOutside;
  }
  // `placed` is the mean in the working frame.
  Gaussian gaussian_of(Vec3 placed, Vec3 sigma, Quat turn, float opacity) const {
    return make_gaussian(placed, rotated_axes(rotation * turn), sigma * unit_m, std::min(opacity, 4.f));
  }
};

// From a sample of the splats. Its box comes from where the detail is, never from the extremes. Throws kBadInput if no
// splat is left.
SplatFilter make_splat_filter(const Splats& splats, const SurveySettings& settings, const SceneAnalysis& analysis);

}  // namespace groundwork::collide
