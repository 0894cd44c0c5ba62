#include "solid.h"

#include "groundwork/core/components.h"
#include "groundwork/mesh/closest.h"

namespace groundwork::shapes {
namespace {

constexpr std::size_t kLanes = 8;

}  // namespace

Solid::Solid(Mesh convex) : mesh_(std::move(convex)), box_(bounds(mesh_)) {
  for (const Triangle& triangle : mesh_.triangles) {
    const Vec3 normal = normalized(area_normal(mesh_, triangle));
    float offset = normal == Vec3{} ? kInfinity : -kInfinity;
    for (const Vec3 vertex : mesh_.vertices) offset = std::max(offset, dot(normal, vertex));
    x_.push_back(normal.x);
    y_.push_back(normal.y);
    z_.push_back(normal.z);
    offsets_.push_back(offset);
  }
  const std::size_t padded = (x_.size() + kLanes - 1) / kLanes * kLanes;
  for (std::vector<float>* column : {&x_, &y_, &z_}) column->resize(padded);
  offsets_.resize(padded, kInfinity);
}

float Solid::height(Vec3 point, float enough) const {
  const float over_box = largest(max(box_.min - point, point - box_.max));
  if (over_box >= enough) return over_box;
  std::array<float, kLanes> heights;
  heights.fill(over_box);
  for (std::size_t first = 0; first < x_.size(); first += kLanes) {
#pragma GCC unroll 1  // unrolled, it is not vectorised
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const std::size_t i = first + lane;
      const float height = x_[i] * point.x + y_[i] * point.y + z_[i] * point.z - offsets_[i];
      heights[lane] = height > heights[lane] ? height : heights[lane];
    }
  }
  return *std::max_element(heights.begin(), heights.end());
}

Solid::Nearest Solid::nearest(Vec3 point) const {
  Nearest best;
  for (std::size_t i = 0; i < mesh_.triangles.size(); ++i) {
    if (dot(normal(i), point) - offsets_[i] < -1e-4f) continue;
    const auto [a, b, c] = mesh_.triangles[i];
    const ClosestPoint found = closest_on_triangle(point, {mesh_.vertices[a], mesh_.vertices[b], mesh_.vertices[c]});
    if (found.distance_squared < best.distance * best.distance)
      best = {std::sqrt(found.distance_squared), i, found.weights};
  }
  return best;
}

bool is_covered(Vec3 point, float margin, std::span<const Solid> solids, const Solid* own) {
  return std::any_of(solids.begin(), solids.end(),
                     [&](const Solid& solid) { return &solid != own && solid.height(point, margin) < margin; });
}

}  // namespace groundwork::shapes
