#pragma once

#include <bit>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "groundwork/geometry/vectors.h"

namespace groundwork::align {

// The cube of a lattice that a point lies in. Far points share the outermost cubes.
inline std::array<std::int32_t, 3> cube_of(Vec3 point, float per_length) {
  const auto along = [&](float value) {
    constexpr float kOutermost = 1 << 30;
    const float scaled = std::max(-kOutermost, std::min(kOutermost, value * per_length));
    const auto whole = static_cast<std::int32_t>(scaled);
    return whole - (scaled < static_cast<float>(whole));
  };
  return {along(point.x), along(point.y), along(point.z)};
}

// As PointIndex, for millions of queries on evenly spaced points: a spatial hash, in which three cubes in a column are
// one run of memory.
class NeighbourGrid {
 public:
  NeighbourGrid() = default;
  NeighbourGrid(std::span<const Vec3> points, float radius)
      : radius_(radius), mask_(std::bit_ceil(std::max<std::size_t>(points.size(), 1024)) - 1), starts_(mask_ + 4) {
    for (const Vec3 point : points) ++starts_[slot_of(point)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(points.size());
    for (std::uint32_t i = 0; i < points.size(); ++i) entries_[--starts_[slot_of(points[i])]] = {points[i], i};
  }

  // Calls visit(index, offset from `point`, squared distance).
  template <typename Visit>
  void for_each_near(Vec3 point, const Visit& visit) const {
    const auto visit_slots = [&](std::uint32_t first, std::uint32_t end) {
      for (std::uint32_t k = starts_[first]; k < starts_[end]; ++k) {
        const Vec3 offset = entries_[k].position - point;
        if (dot(offset, offset) < radius_ * radius_) visit(entries_[k].index, offset, dot(offset, offset));
      }
    };
    const std::uint32_t corner = slot_of(point) - kStrideX - kStrideY - 1;
    for (std::uint32_t column = 0; column < 9; ++column) {
      const std::uint32_t first = (corner + column / 3 * kStrideX + column % 3 * kStrideY) & mask_;
      visit_slots(first, first + 3);
      if (first + 2 > mask_) visit_slots(0, first + 2 - mask_);
    }
  }

  std::optional<std::uint32_t> nearest(Vec3 point) const {
    std::uint32_t best = 0;
    float least = kInfinity;
    for_each_near(point, [&](std::uint32_t index, Vec3, float squared) {
      best = squared < least ? index : best;
      least = std::min(least, squared);
    });
    return least < kInfinity ? std::optional(best) : std::nullopt;
  }

 private:
  struct Entry {
    Vec3 position;
    std::uint32_t index;
  };
  // Modulo 1,024 or any higher power of two, these keep the 27 cubes around a point in different slots.
  static constexpr std::uint32_t kStrideX = 73'856'093, kStrideY = 19'349'663;

  std::uint32_t slot_of(Vec3 point) const {
    const auto [x, y, z] = cube_of(point, 1 / radius_);
    return (x * kStrideX + y * kStrideY + z) & mask_;
  }

  float radius_ = 1;
  std::uint32_t mask_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<Entry> entries_;
};

}  // namespace groundwork::align
