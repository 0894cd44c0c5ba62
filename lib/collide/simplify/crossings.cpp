#include "simplify/crossings.h"

#include <algorithm>

#include "groundwork/mesh/vec3d.h"

namespace groundwork::collide {
namespace {

// Differences of floats are exact in doubles.
using Corners = std::array<Vec3d, 3>;

Corners corners_from(Vec3 origin, const PlacedTriangle& triangle) {
  const auto from = [&](Vec3 p) { return Vec3d(p) - Vec3d(origin); };
  return {from(triangle.corners[0]), from(triangle.corners[1]), from(triangle.corners[2])};
}

// Over the plane of `b`, whose normal has unit length.
std::array<double, 3> heights_of(const Corners& a, const Corners& b, Vec3d normal, double rounding_m) {
  const auto height = [&](int i) {
    const double height_m = dot(normal, a[i] - b[0]);
    return std::abs(height_m) < rounding_m ? 0 : height_m;
  };
  return {height(0), height(1), height(2)};
}

// How far two triangles in one plane would have to slide to part. The normal has unit length.
double overlap_in_plane(const Corners& a, const Corners& b, Vec3d normal) {
  double least = kInfinity;
  for (const Corners& sides : {a, b}) {
    for (int i = 0; i < 3; ++i) {
      const Vec3d across = cross(normal, sides[(i + 1) % 3] - sides[i]);
      const auto [low_a, high_a] = std::minmax({dot(across, a[0]), dot(across, a[1]), dot(across, a[2])});
      const auto [low_b, high_b] = std::minmax({dot(across, b[0]), dot(across, b[1]), dot(across, b[2])});
      least = std::min(least, std::min(high_a - low_b, high_b - low_a) / (length(across) + 1e-30));
    }
  }
  return least;
}

Vec3d unit_normal(const Corners& corners) {
  return normalized(cross(corners[1] - corners[0], corners[2] - corners[0]));
}

// Where a triangle meets the other's plane, measured along the line that both planes share.
std::pair<double, double> stretch_of(const Corners& corners, const std::array<double, 3>& heights, Vec3d line) {
  double low = kInfinity, high = -kInfinity;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    if (heights[i] != 0 && heights[i] * heights[j] >= 0) continue;
    const double from = dot(line, corners[i]);
    const double at =
        heights[i] == 0 ? from : from + (dot(line, corners[j]) - from) * heights[i] / (heights[i] - heights[j]);
    low = std::min(low, at), high = std::max(high, at);
  }
  return {low, high};
}

}  // namespace

float crossing_length(const PlacedTriangle& a, const PlacedTriangle& b, float rounding_m) {
  const auto shared = std::ranges::count_if(a.vertices, [&](auto v) { return std::ranges::count(b.vertices, v) > 0; });
  if (shared == 3) return 0;
  const Corners p = corners_from(a.corners[0], a), q = corners_from(a.corners[0], b);
  const Vec3d normal_a = unit_normal(p), normal_b = unit_normal(q);
  const std::array<double, 3> heights_a = heights_of(p, q, normal_b, rounding_m),
                              heights_b = heights_of(q, p, normal_a, rounding_m), flat{};
  double both = 0;
  if (heights_a == flat || heights_b == flat) {
    both = overlap_in_plane(p, q, heights_a == flat ? normal_b : normal_a);
  } else if (shared < 2) {
    const Vec3d line = cross(normal_a, normal_b);
    const auto overlap = [&](const std::array<double, 3>& of_a, const std::array<double, 3>& of_b) {
      const auto [low_a, high_a] = stretch_of(p, of_a, line);
      const auto [low_b, high_b] = stretch_of(q, of_b, line);
      return (std::min(high_a, high_b) - std::max(low_a, low_b)) / (length(line) + 1e-30);
    };
    both = overlap(heights_a, heights_b);
    // An edge that grazes a plane passes through it far from the corner that counts as on it.
    if (shared == 0) both = std::max(both, overlap(heights_of(p, q, normal_b, 0), heights_of(q, p, normal_a, 0)));
  }
  // Neighbours meet in a point or a line. Others must not even touch.
  const double excess = shared > 0 ? both - 1e-3 * rounding_m : both + rounding_m;
  return excess > 0 ? static_cast<float>(excess) + 1e-9f : 0;
}

}  // namespace groundwork::collide
