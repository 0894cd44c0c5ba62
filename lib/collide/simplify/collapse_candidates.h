#pragma once

#include <span>

#include "simplify/vertex_quadric.h"

namespace groundwork::collide {

// Where two vertices would meet, and at what cost: 1 is their tolerance.
struct CollapseCandidate {
  Vec3 position;
  float cost;
};

inline constexpr std::size_t kCandidateLanes = 8;

// Of `vertex` with each of `others`. `candidates` needs room for kCandidateLanes more than that.
void plan_collapses(const Vec3* positions, const VertexQuadric* quadrics, std::uint32_t vertex,
                    std::span<const std::uint32_t> others, CollapseCandidate* candidates);

}  // namespace groundwork::collide
