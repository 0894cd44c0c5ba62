#pragma once

#include <vector>

#include "groundwork/geometry/grid.h"

namespace groundwork {

// The distance to the nearest of many points, to within about a cell, on a coarse grid.
class DistanceGrid {
 public:
  DistanceGrid() = default;
  DistanceGrid(Vec3 size_m, float cell_m);

  void add(Vec3 point) { distances_m_[index_of(point)] = 0; }
  // Call it once, after the last add().
  void measure();
  // Infinite if no point was added.
  float at(Vec3 point) const { return distances_m_[index_of(point)]; }

 private:
  std::size_t index_of(Vec3 point) const { return cells_.index(cells_.clamp(floor_int(point / cell_m_))); }

  float cell_m_ = 1;
  Extent cells_;
  std::vector<float> distances_m_;
};

}  // namespace groundwork
