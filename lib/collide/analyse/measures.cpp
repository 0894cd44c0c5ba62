#include "analyse/measures.h"

#include "analyse/doors.h"
#include "analyse/steps.h"

namespace groundwork::collide {
namespace {

struct Level {
  float height, amount;
};

// The heights at which level surfels crowd, the fullest first. They count by number, which favours what was seen from
// close by, or else by area.
std::vector<Level> find_levels(const std::vector<Surfel>& upright, float thickness, bool by_number) {
  constexpr std::size_t kLevels = 6;
  std::vector<Level> left, levels;
  for (const Surfel& surfel : upright) {
    if (std::abs(surfel.normal.z) > kCosFacing)
      left.push_back({surfel.centre.z, surfel.flatness * (by_number ? 1 : surfel.weight)});
  }
  std::sort(left.begin(), left.end(), [](Level a, Level b) { return a.height < b.height; });
  while (levels.size() < kLevels && !left.empty()) {
    Level best{left.front().height, 0};
    double amount = 0;
    for (std::size_t first = 0, last = 0; last < left.size(); ++last) {
      for (amount += left[last].amount; left[last].height - left[first].height > thickness; ++first)
        amount -= left[first].amount;
      if (amount > best.amount) best = {left[(first + last) / 2].height, static_cast<float>(amount)};
    }
    levels.push_back(best);
    std::erase_if(left, [&](Level level) { return std::abs(level.height - best.height) <= 2 * thickness; });
  }
  return levels;
}

// The fit measures from the lowest floor to the highest ceiling.
float storey_height(const std::vector<Level>& levels, float whole_height) {
  std::vector<float> heights;
  for (const Level& level : levels) {
    if (level.amount > std::max(kMostly * levels.front().amount, kAmpleFloorShare / 2)) heights.push_back(level.height);
  }
  std::sort(heights.begin(), heights.end());
  float widest = 0;
  for (std::size_t i = 1; i < heights.size(); ++i) widest = std::max(widest, heights[i] - heights[i - 1]);
  return heights.size() > 2 && widest < kHighestStoreyShare * whole_height ? widest : whole_height;
}

// In a room that has lost its ceiling, the two levels with the most splats are the floor and the tables.
float table_in_the_open(const std::vector<Level>& levels, float scene_height) {
  if (levels.size() < 3 || levels[1].amount < 2 * levels[2].amount) return 0;
  const float apart = std::abs(levels[0].height - levels[1].height);
  return apart > kLownessRamp * scene_height && apart < kNearlyAll * scene_height ? apart : 0;
}

// Over the fullest level that is not above the scanner.
float height_over_floor(float height, const std::vector<Level>& levels, float thickness) {
  const auto floor =
      std::find_if(levels.begin(), levels.end(), [&](Level level) { return level.height < height + thickness; });
  return floor == levels.end() ? 0 : height - floor->height;
}

}  // namespace

std::vector<Measure> find_measures(const std::vector<Surfel>& upright, const OrientationFit& fit, bool is_interior,
                                   const std::vector<Vec3>& viewpoints, float splat_scale) {
  std::vector<Measure> measures;
  const auto add = [&](ScaleEvidence evidence, float units, const UsualSize& usual) {
    if (std::isnormal(units) && units > 0) measures.push_back({evidence, units, usual});
  };
  float height = is_interior ? fit.room_height : fit.top_height;
  const float thickness = kOneLevelHeights * height;
  const std::vector<Level> closest = find_levels(upright, thickness, true);
  if (is_interior) {
    const std::vector<Level> levels = find_levels(upright, thickness, false);
    height = storey_height(levels, height);
    add(ScaleEvidence::kCeiling, height, kCeilingHeight);
    add(ScaleEvidence::kDoors, find_door_height(upright, height), kDoorHeight);
    const auto is_table = [&](Level level) {
      return level.height > kLowestTableShare * height && level.height < kHighestTableShare * height &&
             level.amount > kNoiseShare / 2;
    };
    if (const auto table = std::find_if(levels.begin(), levels.end(), is_table); table != levels.end())
      add(ScaleEvidence::kTables, table->height, kTableHeight);
  } else {
    // A few things on bare ground may be of any height.
    if (quantile_of(upright, kTopQuantile, [](const Surfel& surfel) { return surfel.centre.z; }) > kPartly * height &&
        height > kThinnestScene * std::sqrt(fit.floor_area))
      add(ScaleEvidence::kExtent, height, kOutdoorHeight);
    add(ScaleEvidence::kTables, table_in_the_open(closest, height), kTableHeight);
  }
  add(ScaleEvidence::kSteps, find_step_rise(upright, height), kStepRise);

  std::vector<float> eyes;
  eyes.reserve(viewpoints.size());
  for (const Vec3 viewpoint : viewpoints) eyes.push_back(dot(viewpoint, fit.up));
  const float eye = height_over_floor(quantile(std::move(eyes), 0.5f) - fit.floor_height, closest, thickness);
  if (eye > 2 * thickness && eye < height)
    add(ScaleEvidence::kScannerHeight, eye, viewpoints.empty() ? kOriginHeight : kCameraHeight);
  add(ScaleEvidence::kExtent, splat_scale, kSplatScale);
  return measures;
}

}  // namespace groundwork::collide
