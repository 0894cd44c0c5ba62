#include <map>

#include "groundwork/geometry/point_index.h"
#include "sightline.h"

namespace groundwork::check {

std::vector<RayTrouble> find_crowds(std::vector<Vec3> faults, const std::vector<Vec3>& sound, TroubleKind kind,
                                    std::size_t most) {
  constexpr float kRadiusM = 0.6f;
  constexpr std::size_t kFewestRays = 4, kMostTries = 40;
  std::vector<RayTrouble> spots;
  for (std::size_t tries = 0; tries < kMostTries + most && spots.size() < most && !faults.empty(); ++tries) {
    std::map<std::array<float, 3>, std::vector<Vec3>> cells;
    for (const Vec3 p : faults) {
      cells[{std::floor(p.x / kRadiusM), std::floor(p.y / kRadiusM), std::floor(p.z / kRadiusM)}].push_back(p);
    }
    const auto fullest = std::max_element(
        cells.begin(), cells.end(), [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); });
    const Vec3 centre = middle_point(fullest->second);
    const auto is_near = [&](Vec3 point) { return length(point - centre) <= kRadiusM; };
    const std::size_t rays = std::erase_if(faults, is_near),
                      sound_rays = std::count_if(sound.begin(), sound.end(), is_near);
    // Splats overhang every edge a little, which is no fault of the place.
    if (rays >= kFewestRays && 4 * rays >= sound_rays) spots.push_back({kind, centre, rays});
  }
  std::stable_sort(spots.begin(), spots.end(),
                   [](const RayTrouble& a, const RayTrouble& b) { return a.rays > b.rays; });
  return spots;
}

}  // namespace groundwork::check
