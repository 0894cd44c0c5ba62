#include "polytope.h"

#include "groundwork/core/components.h"
#include "groundwork/mesh/closest.h"

namespace groundwork::shapes {
namespace {

constexpr std::size_t kLanes = 8;

}  // namespace

Polytope::Polytope(Mesh convex) : mesh_(std::move(convex)), box_(bounds(mesh_)) {
  for (const Triangle& triangle : mesh_.triangles) {
    const Vec3 normal = normalized(area_normal(mesh_, triangle));
    x_.push_back(normal.x);
    y_.push_back(normal.y);
    z_.push_back(normal.z);
    offsets_.push_back(normal == Vec3{} ? kInfinity : support_of(mesh_.vertices, normal));
  }
  const std::size_t padded = (x_.size() + kLanes - 1) / kLanes * kLanes;
  for (std::vector<float>* column : {&x_, &y_, &z_}) column->resize(padded);
  offsets_.resize(padded, kInfinity);
}

float Polytope::height(Vec3 point, float enough) const {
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

Polytope::Nearest Polytope::nearest(Vec3 point) const {
  Nearest best;
  for (std::size_t i = 0; i < mesh_.triangles.size(); ++i) {
    if (dot(normal(i), point) - offsets_[i] < -1e-4f) continue;
    const ClosestPoint found = closest_on_triangle(point, corners_of(mesh_, i));
    if (found.distance_squared < best.distance * best.distance)
      best = {std::sqrt(found.distance_squared), i, found.weights};
  }
  return best;
}

PolytopeIndex::PolytopeIndex(std::span<const Polytope> polytopes, float reach)
    : polytopes_(polytopes), side_(static_cast<int>(4 * std::cbrt(polytopes.size()))) {
  for (const Polytope& polytope : polytopes) box_ = joined(box_, widened(polytope.box(), reach));
  for (int axis = 0; axis < 3; ++axis)
    cells_per_unit_[axis] = static_cast<float>(side_) / std::max(box_.size()[axis], 1e-9f);
  in_cell_ = Groups(cells_.count(), [&](const auto& add) {
    for (std::uint32_t i = 0; i < polytopes.size(); ++i) {
      const Box box = widened(polytopes[i].box(), reach);
      for_cells(cells_, cell_of(box.min), cell_of(box.max), [&](Coord cell) { add(cells_.index(cell), i); });
    }
  });
}

Coord PolytopeIndex::cell_of(Vec3 point) const {
  const Vec3 from = point - box_.min;
  const auto along = [&](int axis) {
    return static_cast<int>(std::clamp(from[axis] * cells_per_unit_[axis], 0.f, static_cast<float>(side_ - 1)));
  };
  return {along(0), along(1), along(2)};
}

std::span<const std::uint32_t> PolytopeIndex::near(Vec3 point) const { return in_cell_[cells_.index(cell_of(point))]; }

bool PolytopeIndex::covers(Vec3 point, float margin, const Polytope* own) const {
  const std::span<const std::uint32_t> found = near(point);
  return std::any_of(found.begin(), found.end(), [&](std::uint32_t i) {
    return &polytopes_[i] != own && polytopes_[i].height(point, margin) < margin;
  });
}

}  // namespace groundwork::shapes
