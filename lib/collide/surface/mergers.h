#pragma once

#include <span>

#include "surface/quadric.h"

namespace groundwork::collide {

// Where two vertices would meet, and at what cost: 1 is their tolerance.
struct Merger {
  Vec3 position;
  float cost;
};

inline constexpr std::size_t kMergerLanes = 8;

// Of `vertex` with each of `others`. `mergers` needs room for kMergerLanes more than that.
void plan_mergers(const Vec3* positions, const Quadric* quadrics, std::uint32_t vertex,
                  std::span<const std::uint32_t> others, Merger* mergers);

}  // namespace groundwork::collide
