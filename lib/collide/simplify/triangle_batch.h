#pragma once

#include <span>

#include "simplify/crossings.h"

namespace groundwork::collide {

// Triangles in columns, so that another is tested against many of them at once.
class TriangleBatch {
 public:
  static constexpr std::size_t kLanes = 16;
  struct Block {
    std::array<std::array<std::uint32_t, kLanes>, 3> vertices;
    std::array<std::array<std::array<float, kLanes>, 3>, 3> corners;  // by corner and axis
  };
  struct Crossing {
    std::uint32_t member;  // in the order of adding
    float length_m;
  };

  std::size_t size() const { return size_; }
  void keep_first(std::size_t count) { size_ = count; }
  void add(const PlacedTriangle& triangle) {
    if (size_ == blocks_.size() * kLanes) blocks_.emplace_back();
    Block& block = blocks_[size_ / kLanes];
    const std::size_t lane = size_++ % kLanes;
    for (int i = 0; i < 3; ++i) {
      block.vertices[i][lane] = triangle.vertices[i];
      auto& [x, y, z] = block.corners[i];
      x[lane] = triangle.corners[i].x, y[lane] = triangle.corners[i].y, z[lane] = triangle.corners[i].z;
    }
  }

  // Those that cross it, as crossing_length() tells. The result lasts until the next call.
  std::span<const Crossing> crossings(const PlacedTriangle& triangle, float rounding_m);

 private:
  PlacedTriangle member(std::size_t number) const;

  std::vector<Block> blocks_;
  std::size_t size_ = 0;
  std::vector<Crossing> found_;
};

}  // namespace groundwork::collide
