#pragma once

#include "groundwork/core/components.h"
#include "groundwork/core/quantile.h"
#include "groundwork/splat/splats.h"

namespace groundwork::lod {

// Calls `visit` with up to `count` indices, spread over the splats.
template <typename Visit>
void for_sample(const Splats& splats, std::size_t count, const Visit& visit) {
  count = std::min(count, splats.size());
  for (std::size_t i = 0; i < count; ++i) visit((2 * i + 1) * splats.size() / (2 * count));
}

inline float typical_sigma(const Splats& splats) {
  std::vector<float> sigmas;
  for_sample(splats, 4096, [&](std::size_t i) { sigmas.push_back(largest(splats.sigmas[i])); });
  return std::clamp(quantile(sigmas, 0.5f), 1e-12f, 1e12f);
}

// A box around the bulk of the splats, without sky and strays. It is never flat.
inline Box body_of(const Splats& splats) {
  Box body;
  const float margin = typical_sigma(splats);
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<float> values;
    for_sample(splats, 4096, [&](std::size_t i) { values.push_back(splats.means[i][axis]); });
    body.min[axis] = quantile(values, 0.05f) - margin;
    body.max[axis] = quantile(values, 0.95f) + margin;
  }
  return body;
}

// The share of its rays that a look at the body can afford. It is 1 unless the splats lie heaped in one place, where a
// ray has to meet them all.
inline double affordable_share(const Splats& splats, const Box& body) {
  constexpr double kLayers = 200, kLayersPerSplat = 0.004;
  const double width = length(body.size());
  double cover = 0, samples = 0;
  for_sample(splats, 4096, [&](std::size_t i) {
    cover += std::min(1.0, std::pow(6 * largest(splats.sigmas[i]) / width, 2));
    ++samples;
  });
  const double layers = cover / samples * splats.size(), affordable = kLayers + kLayersPerSplat * splats.size();
  return layers > affordable ? affordable / layers : 1;
}

}  // namespace groundwork::lod
