#pragma once

#include <span>
#include <vector>

#include "field/gaussian.h"
#include "tuning.h"

namespace groundwork::collide {

// A short ray into a surface.
struct Probe {
  Vec3 origin;
  Vec3 direction;  // unit length
  float length_m = 0;
};

// What a probe meets, with each Gaussian blended where it peaks along the ray, as a renderer does.
struct TransmittanceSample {
  float opacity = 0;  // over the whole length
  // Where kClearAtSurface of the light is left; in a fainter sheet, its middle, so that its two sides agree.
  float depth_m = 0;
  float middle_m = 0;  // where half of the optical depth has passed
  float spread_m = 0;  // over which the middle half of the light that is stopped goes: wide in fog and leaves
};

// Depths are found to one part in this many of a probe's length.
inline constexpr int kDepthSteps = 32;

// Probes lie between the origin and `size_m`; those within a cube of side `cell_m` are traced together.
std::vector<TransmittanceSample> sample_transmittance(std::span<const Gaussian> gaussians,
                                                      std::span<const Probe> probes, Vec3 size_m, float cell_m);

// The same for one probe, by plain scalar code and with exact depths: the tests' reference.
TransmittanceSample sample_transmittance_reference(std::span<const Gaussian> gaussians, const Probe& probe);

}  // namespace groundwork::collide
