#pragma once

#include <cstdint>
#include <numbers>

#include "groundwork/geometry/vectors.h"

namespace groundwork {

// SplitMix64. Unlike the standard library's distributions, a seed gives the same numbers with every compiler.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }
  // 0 to count - 1.
  constexpr std::uint32_t below(std::uint32_t count) { return ((next() >> 32) * count) >> 32; }
  constexpr float uniform(float low = 0, float high = 1) {
    return low + (high - low) * (static_cast<float>(next() >> 40) * 0x1p-24f);
  }
  // Spread evenly over the unit sphere.
  Vec3 direction() {
    const float z = uniform(-1, 1), angle = uniform(0, 2 * std::numbers::pi_v<float>), ring = std::sqrt(1 - z * z);
    return {ring * std::cos(angle), ring * std::sin(angle), z};
  }

 private:
  std::uint64_t state_;
};

}  // namespace groundwork
