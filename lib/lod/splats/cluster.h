// The moments of a group of splats. Lengths are in units of about a typical splat's size.
#pragma once

#include <cstdint>

#include "groundwork/splat/splats.h"

namespace groundwork::lod {

// A symmetric matrix: xx, yy, zz, xy, xz, yz.
using Covariance = std::array<float, 6>;

// About the product of the two largest sigmas: in proportion to the area that a Gaussian shows, over all directions.
inline float shown_area(const Covariance& c) {
  const float trace = c[0] + c[1] + c[2];
  const float minors = c[0] * c[1] + c[0] * c[2] + c[1] * c[2] - c[3] * c[3] - c[4] * c[4] - c[5] * c[5];
  // The second term outweighs the rounding of the first, which can take a needle's below 0.
  return std::sqrt(minors + 1e-5f * trace * trace);
}

struct Cluster {
  Vec3 mean;
  Covariance covariance;
  Vec3 dc;
  float mass;           // optical depth times area, which adds up where opacity does not
  float prominence;     // how large a unit of area looks from where a viewer is likely to be
  float moved_squared;  // the mean squared distance of the members from `mean`
  std::uint32_t members;
  std::uint32_t splat;  // one of the members, under whose number the harmonics are kept
};

// `unit` is the length that becomes 1.
Cluster cluster_of(const Splats& splats, std::uint32_t index, float unit);
Cluster merged(const Cluster& a, const Cluster& b);
// Sets all but the harmonics of splat `index` to the Gaussian that covers what the members covered.
void store(const Cluster& cluster, float unit, Splats& splats, std::size_t index);

}  // namespace groundwork::lod
