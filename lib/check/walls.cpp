#include "walls.h"

#include <tbb/parallel_for.h>

#include <set>

#include "groundwork/geometry/point_index.h"

namespace groundwork::check {
namespace {

constexpr int kRows = 7;
constexpr float kLowestRowM = 0.5f;  // over a step and a rug's blur
constexpr float kRimReachM = 1.5f;   // past the last standing place: across a bed or a counter
constexpr float kFuzziestWallM = 0.25f;

// A wall stops the rays beside this one at about the same depth. A leaf or a floater doesn't.
bool is_sheet(const TracedScene& scene, const Sightline& line) {
  const Ray& ray = line.ray;
  const auto stops_alike = [&](Vec3 offset) {
    const Ray beside{ray.origin + offset, ray.direction, line.seen.depth_75 + kSlackM};
    return std::abs(scene.splats.depths(beside).depth_75 - line.seen.depth_75) < kSlackM;
  };
  const Vec3 rise{0, 0, kWallRowM / 2};
  return line.seen.depth_75 - line.seen.depth_25 < kFuzziestWallM && stops_alike(rise) && stops_alike(-rise);
}

struct Faults {
  std::vector<Vec3> invisible, missing;
};

void sweep(const TracedScene& scene, const Intentions& intentions, const Ray& ray, bool is_rim, float leeway,
           Faults& faults) {
  const float slack_m = leeway * kSlackM;
  Sightline line{ray, {}, scene.mesh.first_hit({ray.origin, ray.direction, ray.reach + 2 * slack_m}), leeway};
  // Rays through splats are the costly ones, and between standing places there is nothing for them to meet.
  if (!is_rim && !line.is_blocked()) return;
  line.seen = scene.splats.depths({ray.origin, ray.direction, ray.reach + slack_m});
  if (!intentions.allow_for(line)) return;
  // Each face is counted by the one heading that meets it most squarely.
  if (line.is_phantom() && line.facing() > 0.7f) {
    if (is_hit_in_the_open(scene, line)) faults.invisible.push_back(ray.at(line.hit.depth));
  } else if (line.is_leak() && is_sheet(scene, line) && !is_buried(scene, ray.origin)) {
    faults.missing.push_back(ray.at(line.seen.depth_50));
  }
}

// Rays from several places may end at one point.
std::vector<std::vector<Vec3>> connected(const std::vector<Faults>& all, std::vector<Vec3> Faults::*kind) {
  std::set<std::pair<Column, long>> taken;
  std::vector<Vec3> points;
  for (const Faults& faults : all) {
    for (const Vec3 point : faults.*kind) {
      if (taken.emplace(column_of(point), std::lround(point.z / kWallRowM)).second) points.push_back(point);
    }
  }
  return clusters_of(points, 1.25f * kWallRowM);
}

}  // namespace

WallFaults find_wall_faults(const TracedScene& scene, const Intentions& intentions, float sparseness) {
  const std::vector<Vec3>& places = intentions.floor().points();
  std::vector<Faults> all(places.size());
  tbb::parallel_for(std::size_t{0}, places.size(), [&](std::size_t i) {
    const float leeway = std::max(sparseness, sparseness_at(scene, places[i]));
    for (const Vec3 heading : kHeadings) {
      const bool is_rim = intentions.floor().find(column_of(places[i] + heading * kFloorStepM), places[i].z) < 0;
      for (int row = 0; row < kRows; ++row) {
        const Vec3 origin = places[i] + Vec3{0, 0, kLowestRowM + row * kWallRowM};
        sweep(scene, intentions, {origin, heading, is_rim ? kRimReachM : 1.01f * kFloorStepM}, is_rim, leeway, all[i]);
      }
    }
  });
  return {connected(all, &Faults::invisible), connected(all, &Faults::missing)};
}

}  // namespace groundwork::check
