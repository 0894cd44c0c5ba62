#pragma once

#include "groundwork/geometry/vectors.h"

namespace groundwork {

constexpr Vec3 all_axes(float value) { return {value, value, value}; }

inline constexpr Box kEverywhere{all_axes(-kInfinity), all_axes(kInfinity)};

constexpr Box joined(const Box& a, const Box& b) { return {min(a.min, b.min), max(a.max, b.max)}; }
constexpr Box intersection(const Box& a, const Box& b) { return {max(a.min, b.min), min(a.max, b.max)}; }
constexpr Box widened(const Box& box, float by) { return {box.min - all_axes(by), box.max + all_axes(by)}; }

inline bool overlap(const Box& a, const Box& b) {
  return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y) &
         (a.min.z <= b.max.z) & (b.min.z <= a.max.z);
}

// Whether the boxes overlap when seen along Z.
constexpr bool overlap_in_plan(const Box& a, const Box& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

// The box around a finite box that has been moved.
inline Box moved(const Box& box, const Transform& transform) {
  Box result;
  for (int corner = 0; corner < 8; ++corner) {
    const auto pick = [&](int axis) { return (corner >> axis & 1) != 0 ? box.max[axis] : box.min[axis]; };
    result.grow(transform.point({pick(0), pick(1), pick(2)}));
  }
  return result;
}

}  // namespace groundwork
