#pragma once

#include <map>

#include "sightline.h"

namespace groundwork::check {

inline constexpr float kSameFloorM = 0.3f;

using Column = std::pair<long, long>;

inline Column column_of(Vec3 point) { return {std::lround(point.x / kFloorStepM), std::lround(point.y / kFloorStepM)}; }

inline std::array<Column, 4> neighbours_of(Vec3 point) {
  const auto [x, y] = column_of(point);
  return {{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}};
}

// Points with at most one on each floor of a grid column.
class FloorGrid {
 public:
  const std::vector<Vec3>& points() const { return points_; }

  // Its index, or -1.
  int find(Column column, float height, float within_m = kSameFloorM) const {
    for (auto [entry, end] = indices_.equal_range(column); entry != end; ++entry) {
      if (std::abs(points_[entry->second].z - height) <= within_m) return entry->second;
    }
    return -1;
  }

  bool add(Vec3 point) {
    if (find(column_of(point), point.z) >= 0) return false;
    indices_.emplace(column_of(point), static_cast<int>(points_.size()));
    points_.push_back(point);
    return true;
  }

 private:
  std::vector<Vec3> points_;
  std::multimap<Column, int> indices_;
};

}  // namespace groundwork::check
