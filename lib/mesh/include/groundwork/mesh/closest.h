#pragma once

#include "groundwork/geometry/vectors.h"

namespace groundwork {

// The weights of the corners for `point`'s foot on the triangle's plane. Some are negative outside the triangle.
// A triangle without area gives its first corner.
inline Vec3 weights_on_plane(Vec3 point, Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 normal = cross(b - a, c - a), across = cross(normal, point - a);
  const float size = dot(normal, normal);
  if (!(size > 0)) return {1, 0, 0};
  const float of_b = -dot(across, c - a) / size, of_c = dot(across, b - a) / size;
  return {1 + of_b + of_c, -of_b, -of_c};
}

struct ClosestPoint {
  Vec3 weights;  // of the corners
  float distance_squared = kInfinity;
};

inline ClosestPoint closest_on_triangle(Vec3 point, const std::array<Vec3, 3>& corners) {
  const auto& [a, b, c] = corners;
  const Vec3 weights = weights_on_plane(point, a, b, c);
  const Vec3 off_plane = point - a - (b - a) * weights.y - (c - a) * weights.z;
  if (weights.x >= 0 && weights.y >= 0 && weights.z >= 0) return {weights, dot(off_plane, off_plane)};
  ClosestPoint best;
  for (int opposite = 0; opposite < 3; ++opposite) {
    if (weights[opposite] >= 0) continue;
    const int from = (opposite + 1) % 3, to = (opposite + 2) % 3;
    const Vec3 edge = corners[to] - corners[from], offset = point - corners[from];
    const float share = std::clamp(dot(offset, edge) / dot(edge, edge), 0.f, 1.f);
    const Vec3 apart = offset - edge * share;
    if (dot(apart, apart) >= best.distance_squared) continue;
    best = {{}, dot(apart, apart)};
    best.weights[from] = 1 - share;
    best.weights[to] = share;
  }
  return best;
}

}  // namespace groundwork
