#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "groundwork/geometry/vectors.h"

namespace groundwork {

// Finds which of some points lie within a fixed radius of another. It keeps its own copy of them.
class PointIndex {
 public:
  PointIndex(std::span<const Vec3> points, float radius);

  void for_each_near(Vec3 point, const std::function<void(std::uint32_t index)>& visit) const;
  std::optional<std::uint32_t> nearest(Vec3 point) const;

 private:
  using Cube = std::array<float, 3>;
  Cube cube_of(Vec3 point) const;

  std::vector<Vec3> points_;
  float radius_;
  std::map<Cube, std::vector<std::uint32_t>> cubes_;
};

// The groups of points that chains of links, none longer than `link`, join. The largest comes first.
std::vector<std::vector<Vec3>> clusters_of(std::span<const Vec3> points, float link);
// The same, as indices.
std::vector<std::vector<std::uint32_t>> members_of_clusters(std::span<const Vec3> points, float link);

// The one of `points` that is nearest to their mean, so that it lies in a group of any shape.
Vec3 middle_point(std::span<const Vec3> points);

}  // namespace groundwork
