// Tests every standing place, not a sample, so that one small hole in a large scan is found and measured.
#include <tbb/parallel_for.h>

#include "groundwork/geometry/point_index.h"
#include "intentions.h"

namespace groundwork::check {
namespace {

constexpr float kStartHeightM = 0.5f;
// Standing places keep clear of walls; a hole is followed this many steps further, to get its whole area.
constexpr int kStepsBeyondPlaces = 3;

// `is_place` says that there is floor here even if it is too faint or glossy to stop a ray.
bool is_hole(const TracedScene& scene, Vec3 point, bool is_place) {
  const Ray down{point + Vec3{0, 0, kStartHeightM}, {0, 0, -1}, kReachM};
  const MeshHit hit = scene.mesh.first_hit(down);
  // The underside of a floor whose top is gone holds nobody.
  const bool is_underside = hit.normal.z < 0 && hit.depth > kStartHeightM - kSlackM / 2;
  if (!is_underside && hit.depth <= kStartHeightM + kSlackM) return false;
  const SplatSight seen = scene.splats.depths(down);
  if (!is_place && !(std::abs(seen.depth_50 - kStartHeightM) < kSlackM / 2)) return false;
  return (is_underside || !hit || hit.depth > seen.depth_75 + kSlackM) && !is_buried(scene, down.origin);
}

std::vector<Vec3> holes_among(const TracedScene& scene, const std::vector<Vec3>& points, bool are_places) {
  std::vector<char> open(points.size());
  tbb::parallel_for(std::size_t{0}, points.size(),
                    [&](std::size_t i) { open[i] = is_hole(scene, points[i], are_places); });
  std::vector<Vec3> holes;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (open[i] != 0) holes.push_back(points[i]);
  }
  return holes;
}

// Heights are squashed meanwhile, so that a hole stays whole across a step.
std::vector<std::vector<Vec3>> connected(std::vector<Vec3> points) {
  constexpr float kSquash = 0.25f;
  for (Vec3& point : points) point.z *= kSquash;
  std::vector<std::vector<Vec3>> patches = clusters_of(points, 1.3f * kFloorStepM);
  for (std::vector<Vec3>& patch : patches) {
    for (Vec3& point : patch) point.z /= kSquash;
  }
  return patches;
}

// The last splats of a sparse floor overhang its edge by about as much as they lie apart.
bool overhangs(const TracedScene& scene, Vec3 point, Vec3 to_floor, float sparseness) {
  const Vec3 above = point + to_floor * (sparseness * kCrispM) + Vec3{0, 0, kStartHeightM};
  return sparseness > 1 && scene.mesh.first_hit({above, {0, 0, -1}, kStartHeightM + kSlackM}).normal.z > 0;
}

bool is_fringe(const TracedScene& scene, const std::vector<Vec3>& hole) {
  return std::ranges::all_of(hole, [&](Vec3 point) {
    return std::ranges::any_of(kHeadings,
                               [&](Vec3 way) { return overhangs(scene, point, way, sparseness_at(scene, point)); });
  });
}

// Where the scan ends, its overhang is no part of a hole that it happens to touch. `sparseness` is the whole scan's,
// since any scan seems sparse at its edge.
bool is_outer_fringe(const TracedScene& scene, Vec3 point, float sparseness) {
  constexpr float kBeyondM = 2;
  if (sparseness * kCrispM < 2 * kFloorStepM) return false;  // too little to tell from a hole's own rim
  return std::ranges::any_of(kHeadings, [&](Vec3 way) {
    const Ray beyond{point - way * kBeyondM + Vec3{0, 0, kStartHeightM}, {0, 0, -1}, kReachM};
    return overhangs(scene, point, way, sparseness) && !scene.mesh.first_hit(beyond) &&
           scene.splats.depths(beyond).depth_50 == kInfinity;
  });
}

}  // namespace

std::vector<std::vector<Vec3>> find_floor_holes(const TracedScene& scene, const Intentions& intentions,
                                                float sparseness) {
  FloorGrid holes, tried;
  std::vector<Vec3> front = holes_among(scene, intentions.places(), true);
  for (const Vec3 point : front) tried.add(point);
  for (int step = 0;; ++step) {
    for (const Vec3 point : front) holes.add(point);
    if (step == kStepsBeyondPlaces) break;
    std::vector<Vec3> next;
    for (const Vec3 point : front) {
      for (const auto& [x, y] : neighbours_of(point)) {
        const Vec3 neighbour{x * kFloorStepM, y * kFloorStepM, point.z};
        if (tried.add(neighbour) && !intentions.is_cut(neighbour)) next.push_back(neighbour);
      }
    }
    front = holes_among(scene, next, false);
  }
  std::vector<std::vector<Vec3>> patches = connected(holes.points());
  for (std::vector<Vec3>& patch : patches)
    std::erase_if(patch, [&](Vec3 point) { return is_outer_fringe(scene, point, sparseness); });
  std::erase_if(patches, [&](const std::vector<Vec3>& patch) { return is_fringe(scene, patch); });
  return patches;
}

}  // namespace groundwork::check
