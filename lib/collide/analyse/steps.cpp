// A flight is a chain of level treads, each the same rise above the last and set back from it in the same direction.
// Shelves are not set back, and a ramp has no gaps between its heights.
#include "analyse/steps.h"

#include "groundwork/geometry/point_index.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// The middles of the small level sheets.
std::vector<Vec3> find_treads(const std::vector<Surfel>& upright, float scene_height) {
  // Stretched upward, so that one distance links the surfels of a tread and keeps two treads apart.
  constexpr float kStretch = kTreadLinkHeights / kTreadThicknessHeights;
  std::vector<Vec3> points, treads;
  for (const Surfel& surfel : upright) {
    const Vec3 point = (surfel.centre - Vec3{upright.front().centre.x, upright.front().centre.y, 0}) / scene_height;
    if (std::abs(surfel.normal.z) > kCosFacing && surfel.flatness > kMostly && point.z > kTreadThicknessHeights &&
        point.z < kNearlyAll)
      points.push_back({point.x, point.y, kStretch * point.z});
  }
  if (points.size() > kMostTreadSurfels) return {};
  for (const std::vector<Vec3>& sheet : clusters_of(points, kTreadLinkHeights)) {
    Vec3 middle;
    for (const Vec3 point : sheet) middle += point / static_cast<float>(sheet.size());
    if (sheet.size() >= kFewestTreadSurfels && treads.size() < kMostTreads)
      treads.push_back({middle.x, middle.y, middle.z / kStretch});
  }
  return treads;
}

}  // namespace

float find_step_rise(const std::vector<Surfel>& upright, float scene_height) {
  const std::vector<Vec3> treads = find_treads(upright, scene_height);
  float rise = 0;
  int most_steps = kFewestSteps - 1;
  for (const Vec3 first : treads) {
    for (const Vec3 second : treads) {
      const Vec3 step = second - first;
      const float going = std::hypot(step.x, step.y);
      if (step.z < kTreadThicknessHeights || going < step.z || going > kLongestGoingRises * step.z) continue;
      int steps = 1;
      for (Vec3 last = second;; ++steps) {
        const Vec3 aim = last + (last - first) / static_cast<float>(steps);
        const auto next = std::find_if(treads.begin(), treads.end(), [&](Vec3 tread) {
          return std::abs(tread.z - aim.z) < step.z / 6 && length(tread - aim) < going / 2;
        });
        if (next != treads.end()) {
          last = *next;
          continue;
        }
        if (steps > most_steps) most_steps = steps, rise = (last.z - first.z) / steps;
        break;
      }
    }
  }
  return rise * scene_height;
}

}  // namespace groundwork::collide
