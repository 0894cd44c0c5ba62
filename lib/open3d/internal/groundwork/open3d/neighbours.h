#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "groundwork/geometry/vectors.h"
#include "groundwork/open3d/load.h"

namespace groundwork {

// The points nearest to a place, without one that lies just there.
struct Neighbourhood {
  Vec3 centre;       // their mean
  Vec3 deviations;   // along their principal axes, largest first
  Vec3 longest;      // the first of those axes
  Vec3 normal;       // the last
  float radius = 0;  // from the place to the farthest
};

struct Open3dNeighbours {
  static constexpr const char* kSymbol = "groundwork_open3d_neighbours";
  // May be called on many threads at once.
  using Search = std::function<Neighbourhood(Vec3 place, int count)>;

  // Copies every `stride`th point into a k-d tree. That needs two different points.
  Search (*index)(std::span<const Vec3> points, std::size_t stride);
  // The indices of the points that have at least `count` others within `radius`.
  std::vector<std::size_t> (*without_outliers)(std::span<const Vec3> points, int count, float radius);
};

}  // namespace groundwork
