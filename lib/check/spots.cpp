#include <map>

#include "sightline.h"

namespace groundwork::check {

Vec3 middle_point(const std::vector<Vec3>& points) {
  Vec3 mean;
  for (const Vec3 point : points) mean += (point - points.front()) / static_cast<float>(points.size());
  mean += points.front();
  return *std::min_element(points.begin(), points.end(), [&](Vec3 a, Vec3 b) { return length(a - mean) < length(b - mean); });
}

std::vector<TroubleSpot> find_crowds(const std::vector<Vec3>& points, TroubleKind kind, std::size_t most) {
  constexpr float kRadiusM = 0.75f;
  constexpr std::size_t kFewestRays = 4;
  std::vector<TroubleSpot> spots;
  std::vector<Vec3> left = points;
  while (spots.size() < most && !left.empty()) {
    std::map<std::array<float, 3>, std::vector<Vec3>> cells;
    for (const Vec3 p : left) cells[{std::floor(p.x / kRadiusM), std::floor(p.y / kRadiusM), std::floor(p.z / kRadiusM)}].push_back(p);
    const auto fullest = std::max_element(cells.begin(), cells.end(),
                                          [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); });
    const Vec3 centre = middle_point(fullest->second);
    const std::size_t rays = std::erase_if(left, [&](Vec3 point) { return length(point - centre) <= kRadiusM; });
    if (rays < kFewestRays) break;
    spots.push_back({kind, centre, rays});
  }
  std::stable_sort(spots.begin(), spots.end(), [](const TroubleSpot& a, const TroubleSpot& b) { return a.rays > b.rays; });
  return spots;
}

}  // namespace groundwork::check
