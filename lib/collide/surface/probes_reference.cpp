#include "surface/probes.h"

namespace groundwork::collide {

TransmittanceSample sample_transmittance_reference(std::span<const Gaussian> gaussians, const Probe& probe) {
  std::vector<std::pair<float, float>> hits;  // depth, and the light let through
  float clear = 1;
  for (const Gaussian& g : gaussians) {
    const auto to_unit = [&](Vec3 v) {
      return Vec3{dot(v, g.major) / g.sigma.x, dot(v, g.minor()) / g.sigma.y, dot(v, g.normal) / g.sigma.z};
    };
    const Vec3 start = to_unit(probe.origin - g.mean), step = to_unit(probe.direction);
    const float depth = -dot(start, step) / dot(step, step), sigmas = length(start + step * depth);
    if (depth < 0 || depth >= probe.length_m || sigmas > kCutOffSigmas) continue;
    hits.emplace_back(depth, 1 - std::min(0.99f, g.opacity * std::exp(-0.5f * sigmas * sigmas)));
    clear *= hits.back().second;
  }
  std::sort(hits.begin(), hits.end());
  const auto depth_at = [&](float target) {
    float so_far = 1;
    for (const auto& [depth, through] : hits) {
      if ((so_far *= through) <= target) return depth;
    }
    return 0.f;
  };
  return {1 - clear, depth_at(std::max(kClearAtSurface, std::sqrt(clear))), depth_at(std::sqrt(clear)),
          depth_at(std::lerp(1.f, clear, 0.75f)) - depth_at(std::lerp(1.f, clear, 0.25f))};
}

}  // namespace groundwork::collide
