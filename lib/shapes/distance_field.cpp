#include "distance_field.h"

#include <tbb/parallel_for.h>

#include "groundwork/core/groups.h"
#include "groundwork/geometry/grid.h"
#include "groundwork/mesh/closest.h"
#include "outside.h"

namespace groundwork::shapes {
namespace {

constexpr int kMarginCells = 3;

}  // namespace

struct SignedDistanceField::Closest {
  Vec3 point{1e15f, 1e15f, 1e15f};
  float distance_squared = kInfinity;
  Vec3 facing;  // the sum of the normals of the triangles that meet there: at a crease, one alone misleads
};

SignedDistanceField::SignedDistanceField(const Mesh& mesh, Inside inside, float smallest_cell, std::size_t most_nodes) {
  const Box box = bounds(mesh);
  for (cell_ = smallest_cell;; cell_ *= 1.03f) {
    for (int axis = 0; axis < 3; ++axis) last_[axis] = std::ceil(box.size()[axis] / cell_) + 2 * kMarginCells;
    if ((last_.x + 1.0) * (last_.y + 1) * (last_.z + 1) <= static_cast<double>(most_nodes)) break;
  }
  per_cell_ = 1 / cell_;
  origin_ = box.centre() - last_ * (cell_ / 2);
  for (int axis = 0; axis < 3; ++axis) counts_[axis] = static_cast<int>(last_[axis]) + 1;

  const std::vector<Closest> closest = find_closest(mesh);
  std::vector<float> distances(closest.size());
  tangents_.resize(closest.size());
  sides_.resize(closest.size());
  tbb::parallel_for(std::size_t{0}, closest.size(), [&](std::size_t node) {
    const Vec3 facing = closest[node].facing;
    distances[node] = std::sqrt(closest[node].distance_squared);
    const Vec3 normal =
        distances[node] > 1e-3f * cell_ ? (position(node) - closest[node].point) / distances[node] : normalized(facing);
    tangents_[node] = {normal, dot(normal, closest[node].point)};
    // Past a raw edge there is no behind.
    const float cosine = dot(normal, normalized(facing));
    sides_[node] = (cosine > -0.3f ? kFreeInFront : 0) | (cosine < 0.3f ? kFreeBehind : 0);
  });
  if (inside == Inside::kEnclosed) mark_enclosed(distances);
}

Vec3 SignedDistanceField::position(std::size_t node) const {
  const int x = node % counts_[0], row = node / counts_[0];
  return origin_ + to_vec3({x, row % counts_[1], row / counts_[1]}) * cell_;
}

// Exact next to the surface; further out, nodes take over their neighbours' points.
std::vector<SignedDistanceField::Closest> SignedDistanceField::find_closest(const Mesh& mesh) const {
  const std::array<std::size_t, 3> strides{1, std::size_t{1} * counts_[0], std::size_t{1} * counts_[0] * counts_[1]};
  std::vector<Closest> closest(strides[2] * counts_[2]);
  const auto nodes_around = [&](std::uint32_t triangle, int axis) {
    const auto [a, b, c] = corners_of(mesh, triangle);
    return std::pair{static_cast<int>((std::min({a[axis], b[axis], c[axis]}) - origin_[axis]) * per_cell_),
                     static_cast<int>((std::max({a[axis], b[axis], c[axis]}) - origin_[axis]) * per_cell_) + 1};
  };
  const float tie = 1e-5f * cell_ * cell_;
  const Groups in_layer(counts_[2], [&](const auto& add) {
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
      for (auto [z, last] = nodes_around(triangle, 2); z <= last; ++z) add(z, triangle);
    }
  });
  tbb::parallel_for(0, counts_[2], [&](int z) {
    for (const std::uint32_t triangle : in_layer[z]) {
      const std::array<Vec3, 3> corners = corners_of(mesh, triangle);
      const Vec3 normal = normalized(area_normal(mesh, mesh.triangles[triangle]));
      const auto [first_x, last_x] = nodes_around(triangle, 0);
      for (auto [y, last_y] = nodes_around(triangle, 1); y <= last_y; ++y) {
        for (int x = first_x; x <= last_x; ++x) {
          const Vec3 at = origin_ + to_vec3({x, y, z}) * cell_;
          Closest& best = closest[x + strides[1] * y + strides[2] * z];
          const float height = dot(at - corners[0], normal);
          if (height * height >= std::min(best.distance_squared + tie, 3 * cell_ * cell_)) continue;
          const auto [weights, distance_squared] = closest_on_triangle(at, corners);
          const Vec3 point = corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
          if (dot(point - best.point, point - best.point) < tie) {
            // Two faces back to back would cancel.
            if (length(best.facing + normal) > 0.01f) best.facing += normal;
          } else if (distance_squared < best.distance_squared) {
            best = {point, distance_squared, normal};
          }
        }
      }
    }
  });

  for (const int axis : {0, 1, 2, 0, 1, 2}) {
    // Threads take slices that hold the axis, and go through them in memory order.
    const int across = axis == 2 ? 1 : 2, rows = axis == 2 ? 2 : 1;
    tbb::parallel_for(0, counts_[across], [&](int slice) {
      for (const int step : {1, -1}) {
        std::array<int, 3> index{};
        index[across] = slice;
        for (int row = 0; row < counts_[rows]; ++row) {
          index[rows] = step > 0 ? row : counts_[rows] - 1 - row;
          for (int x = 0; x < counts_[0]; ++x) {
            if ((axis == 0 ? x : row) == 0) continue;
            index[0] = step > 0 ? x : counts_[0] - 1 - x;
            const std::size_t node = index[0] + strides[1] * index[1] + strides[2] * index[2];
            const Closest& before = closest[node - step * strides[axis]];
            const Vec3 apart = origin_ + to_vec3({index[0], index[1], index[2]}) * cell_ - before.point;
            if (dot(apart, apart) < closest[node].distance_squared)
              closest[node] = {before.point, dot(apart, apart), before.facing};
          }
        }
      }
    });
  }
  return closest;
}

void SignedDistanceField::mark_enclosed(const std::vector<float>& distances) {
  const std::vector<std::uint8_t> outside = find_outside(distances, counts_, cell_);
  tbb::parallel_for(std::size_t{0}, distances.size(), [&](std::size_t node) {
    // A step that reaches a node which is clear of the surface, however it is rounded.
    const Vec3 normal = tangents_[node].normal, step = normal * (1.4f * cell_);
    const Vec3 foot = position(node) - normal * distances[node];
    const bool in_front = outside[node] || (distances[node] < cell_ && outside[node_near(foot + step)]);
    sides_[node] = (in_front ? kFreeInFront : 0) | (outside[node_near(foot - step)] ? kFreeBehind : 0);
  });
}

void SignedDistanceField::weigh(const std::function<float(Vec3)>& weight_at) {
  weights_.resize(sides_.size());
  tbb::parallel_for(std::size_t{0}, weights_.size(), [&](std::size_t node) {
    weights_[node] = static_cast<std::uint8_t>(std::ceil(255 * weight_at(position(node))));
  });
}

float SignedDistanceField::at_least(Vec3 point) const {
  float least = at(point);
  if (least > 2 * cell_) return least;
  for (int corner = 0; corner < 8; ++corner) {
    const auto half = [&](int axis) { return (corner >> axis & 1) != 0 ? cell_ / 2 : -cell_ / 2; };
    least = std::min(least, read_from(node_near(point + Vec3{half(0), half(1), half(2)}), point).distance);
  }
  return least;
}

std::vector<Vec3> SignedDistanceField::nodes_below(float depth) const {
  std::vector<Vec3> nodes;
  for (std::size_t node = 0; node < sides_.size(); ++node) {
    if ((sides_[node] & kFreeInFront) == 0 && read_from(node, position(node)).distance < -depth)
      nodes.push_back(position(node));
  }
  return nodes;
}

}  // namespace groundwork::shapes
