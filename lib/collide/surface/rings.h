#pragma once

#include <span>

#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

// For each vertex, the far edges of its triangles. Each edge runs counter-clockwise around the vertex.
class Rings {
 public:
  struct Edge {
    std::uint32_t from, to;
  };

  explicit Rings(const Mesh& mesh);

  std::span<const Edge> operator[](std::size_t vertex) const {
    return {edges_.data() + starts_[vertex], edges_.data() + starts_[vertex + 1]};
  }
  // Whether the ring fails to close.
  bool on_border(std::size_t vertex) const {
    // The numbers are hashed, since the ends of two gaps could cancel.
    constexpr std::uint64_t kSpread = 0x9E3779B97F4A7C15u;
    std::uint64_t unpaired = 0;
    for (const Edge& edge : (*this)[vertex]) unpaired ^= edge.from * kSpread ^ edge.to * kSpread;
    return unpaired != 0;
  }
  // The vertex's normal, as long as its share of the area.
  Vec3 area_normal(std::span<const Vec3> positions, std::size_t vertex) const {
    Vec3 sum;
    for (const Edge& edge : (*this)[vertex]) {
      sum += cross(positions[edge.from] - positions[vertex], positions[edge.to] - positions[vertex]);
    }
    return sum / 6;
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Edge> edges_;
};

}  // namespace groundwork::collide
