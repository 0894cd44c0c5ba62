// A doorway is a short stretch of wall that is there only from a lintel up, between two that reach further down.
#include "analyse/doors.h"

#include <map>

#include "groundwork/geometry/grid.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// The direction, modulo a quarter turn, that most walls face.
Vec3 wall_direction(const std::vector<Surfel>& walls) {
  float x = 0, y = 0;
  for (const Surfel& surfel : walls) {
    const float angle = 4 * std::atan2(surfel.normal.y, surfel.normal.x);
    x += surfel.weight * std::cos(angle);
    y += surfel.weight * std::sin(angle);
  }
  const float angle = std::atan2(y, x) / 4;
  return {std::cos(angle), std::sin(angle), 0};
}

// By wall, then along it: the heights of the surfels in each upright strip, in room heights.
using Strips = std::map<std::pair<int, int>, std::vector<float>>;

Strips strips_facing(const std::vector<Surfel>& walls, Vec3 normal, float room_height) {
  Strips strips;
  for (const Surfel& surfel : walls) {
    const Vec3 place = (surfel.centre - walls.front().centre) / (kDoorStripHeights * room_height);
    if (std::abs(dot(surfel.normal, normal)) < kCosLevel || length(place) > 1e6f) continue;
    strips[{floor_int(dot(place, normal)), floor_int(cross(place, normal).z)}].push_back(surfel.centre.z / room_height);
  }
  return strips;
}

void add_lintels(const Strips& strips, std::vector<float>& lintels) {
  // Where the wall begins, but for a stray.
  const auto bottom = [&](int wall, int along) {
    const auto strip = strips.find({wall, along});
    return strip == strips.end() || strip->second.size() < kFewestStripSurfels ? kInfinity
                                                                               : quantile(strip->second, 0.1f);
  };
  for (const auto& strip : strips) {
    const auto [wall, first] = strip.first;
    if (bottom(wall, first) > kPartly) continue;
    std::vector<float> bottoms;
    int along = first + 1;
    for (; bottom(wall, along) > kMostly && bottom(wall, along) < kHighestLintelHeights; ++along)
      bottoms.push_back(bottom(wall, along));
    const float lintel = quantile(bottoms, 0.25f), width = (bottoms.size() + 1) * kDoorStripHeights / lintel;
    if (bottoms.size() > 1 && bottom(wall, along) < kPartly && width < kWidestDoorHeights) lintels.push_back(lintel);
  }
}

}  // namespace

float find_door_height(const std::vector<Surfel>& upright, float room_height) {
  std::vector<Surfel> walls;
  std::copy_if(upright.begin(), upright.end(), std::back_inserter(walls), [&](const Surfel& surfel) {
    return std::abs(surfel.normal.z) < kCosUpright && surfel.flatness > kMostly && surfel.centre.z > 0 &&
           surfel.centre.z < room_height;
  });
  const Vec3 normal = wall_direction(walls);
  std::vector<float> lintels;
  for (const Vec3 facing : {normal, cross(normal, {0, 0, 1})})
    add_lintels(strips_facing(walls, facing, room_height), lintels);
  return room_height * quantile(std::move(lintels), 0.5f);
}

}  // namespace groundwork::collide
