#include "groundwork/geometry/point_index.h"

namespace groundwork {

PointIndex::PointIndex(std::span<const Vec3> points, float radius)
    : points_(points.begin(), points.end()), radius_(radius) {
  for (std::uint32_t i = 0; i < points.size(); ++i) cubes_[cube_of(points[i])].push_back(i);
}

PointIndex::Cube PointIndex::cube_of(Vec3 point) const {
  return {std::floor(point.x / radius_), std::floor(point.y / radius_), std::floor(point.z / radius_)};
}

void PointIndex::for_each_near(Vec3 point, const std::function<void(std::uint32_t)>& visit) const {
  const auto [x, y, z] = cube_of(point);
  for (const float column_x : {x - 1, x, x + 1}) {
    for (const float column_y : {y - 1, y, y + 1}) {
      const Cube last{column_x, column_y, z + 1};
      for (auto cube = cubes_.lower_bound({column_x, column_y, z - 1}); cube != cubes_.end() && cube->first <= last;
           ++cube) {
        for (const std::uint32_t i : cube->second) {
          if (length(points_[i] - point) <= radius_) visit(i);
        }
      }
    }
  }
}

std::optional<std::uint32_t> PointIndex::nearest(Vec3 point) const {
  std::optional<std::uint32_t> best;
  for_each_near(point, [&](std::uint32_t i) {
    if (!best || length(points_[i] - point) < length(points_[*best] - point)) best = i;
  });
  return best;
}

std::vector<std::vector<std::uint32_t>> members_of_clusters(std::span<const Vec3> points, float link) {
  const PointIndex index(points, link);
  std::vector<std::vector<std::uint32_t>> clusters;
  std::vector<bool> taken(points.size());
  for (std::size_t seed = 0; seed < points.size(); ++seed) {
    if (taken[seed]) continue;
    taken[seed] = true;
    std::vector<std::uint32_t>& cluster = clusters.emplace_back(1, static_cast<std::uint32_t>(seed));
    for (std::size_t done = 0; done < cluster.size(); ++done) {
      index.for_each_near(points[cluster[done]], [&](std::uint32_t i) {
        if (!taken[i]) cluster.push_back(i);
        taken[i] = true;
      });
    }
  }
  std::stable_sort(clusters.begin(), clusters.end(), [](const auto& a, const auto& b) { return a.size() > b.size(); });
  return clusters;
}

std::vector<std::vector<Vec3>> clusters_of(std::span<const Vec3> points, float link) {
  std::vector<std::vector<Vec3>> clusters;
  for (const std::vector<std::uint32_t>& members : members_of_clusters(points, link)) {
    std::vector<Vec3>& cluster = clusters.emplace_back();
    for (const std::uint32_t i : members) cluster.push_back(points[i]);
  }
  return clusters;
}

Vec3 middle_point(std::span<const Vec3> points) {
  Vec3 mean;
  for (const Vec3 point : points) mean += (point - points.front()) / static_cast<float>(points.size());
  mean += points.front();
  return *std::min_element(points.begin(), points.end(),
                           [&](Vec3 a, Vec3 b) { return length(a - mean) < length(b - mean); });
}

}  // namespace groundwork
