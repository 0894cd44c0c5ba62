#pragma once

#include "groundwork/geometry/vectors.h"

namespace groundwork::chunks {

// How far a triangle may leave its cell, and what a BVH box holds may leave it: the vendor's are a rounding too small.
inline constexpr float kCellSlackM = 1e-4f, kBoxSlackM = 1e-5f;

// Wider by `slack_m`, and by a few float steps, which matter far from the origin.
inline Box padded(Box box, float slack_m) {
  for (int axis = 0; axis < 3; ++axis) {
    box.min[axis] -= slack_m + 3e-7f * std::abs(box.min[axis]);
    box.max[axis] += slack_m + 3e-7f * std::abs(box.max[axis]);
  }
  return box;
}

inline bool holds(const Box& outer, const Box& inner, float slack_m) {
  const Box wide = padded(outer, slack_m);
  return wide.contains(inner.min) && wide.contains(inner.max);
}

inline float distance_to(const Box& box, Vec3 point) { return length(point - min(max(point, box.min), box.max)); }

}  // namespace groundwork::chunks
