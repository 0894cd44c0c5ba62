#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "groundwork/geometry/vectors.h"

namespace groundwork {

// The Z of a triangle over or under a point. Nothing if the point is outside its plan, or if it faces down.
inline std::optional<float> height_at(const std::array<Vec3, 3>& corners, Vec3 point) {
  const Vec3 a = corners[0] - point, b = corners[1] - point, c = corners[2] - point;
  const Vec3 weights{cross(b, c).z, cross(c, a).z, cross(a, b).z};
  const float sum = weights.x + weights.y + weights.z;
  if (sum <= 0 || std::min({weights.x, weights.y, weights.z}) < 0) return std::nullopt;
  return point.z + dot(weights, {a.z, b.z, c.z}) / sum;
}

}  // namespace groundwork
