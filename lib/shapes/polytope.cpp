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
    const auto [a, b, c] = mesh_.triangles[i];
    const ClosestPoint found = closest_on_triangle(point, {mesh_.vertices[a], mesh_.vertices[b], mesh_.vertices[c]});
    if (found.distance_squared < best.distance * best.distance)
      best = {std::sqrt(found.distance_squared), i, found.weights};
  }
  return best;
}

PolytopeIndex::PolytopeIndex(std::span<const Polytope> polytopes, float reach)
    : polytopes_(polytopes), side_(static_cast<int>(4 * std::cbrt(polytopes.size()))) {
  const Vec3 margin{reach, reach, reach};
  for (const Polytope& polytope : polytopes)
    box_.grow(polytope.box().min - margin), box_.grow(polytope.box().max + margin);
  for (int axis = 0; axis < 3; ++axis)
    cells_per_unit_[axis] = static_cast<float>(side_) / std::max(box_.size()[axis], 1e-9f);
  in_cell_ = Groups(side_ * side_ * side_, [&](const auto& add) {
    for (std::uint32_t i = 0; i < polytopes.size(); ++i) {
      const std::array<int, 3> low = cell_of(polytopes[i].box().min - margin),
                               high = cell_of(polytopes[i].box().max + margin);
      for (int z = low[2]; z <= high[2]; ++z) {
        for (int y = low[1]; y <= high[1]; ++y) {
          for (int x = low[0]; x <= high[0]; ++x) add(x + side_ * (y + side_ * z), i);
        }
      }
    }
  });
}

std::array<int, 3> PolytopeIndex::cell_of(Vec3 point) const {
  std::array<int, 3> cell{};
  for (int axis = 0; axis < 3; ++axis)
    cell[axis] = static_cast<int>(
        std::clamp((point[axis] - box_.min[axis]) * cells_per_unit_[axis], 0.f, static_cast<float>(side_ - 1)));
  return cell;
}

std::span<const std::uint32_t> PolytopeIndex::near(Vec3 point) const {
  const auto [x, y, z] = cell_of(point);
  return in_cell_[x + side_ * (y + side_ * z)];
}

bool PolytopeIndex::covers(Vec3 point, float margin, const Polytope* own) const {
  const std::span<const std::uint32_t> found = near(point);
  return std::any_of(found.begin(), found.end(), [&](std::uint32_t i) {
    return &polytopes_[i] != own && polytopes_[i].height(point, margin) < margin;
  });
}

}  // namespace groundwork::shapes
