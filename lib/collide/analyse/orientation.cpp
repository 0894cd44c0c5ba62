#include "analyse/orientation.h"

#include <map>
#include <set>

#include "analyse/quantile.h"
#include "groundwork/geometry/grid.h"
#include "groundwork/geometry/plane_fit.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

using Column = std::vector<const Surfel*>;

// Mean shift: moves `axis` to the middle of the flat surfels' normals within a cone.
Vec3 settle(const std::vector<Surfel>& surfels, Vec3 axis, float cos_cone) {
  for (int round = 0; round < 6; ++round) {
    Vec3 sum;
    for (const Surfel& surfel : surfels) {
      const float along = dot(surfel.normal, axis), inside = std::max(0.f, std::abs(along) - cos_cone);
      sum += surfel.normal * (inside * surfel.flatness * surfel.weight * along);
    }
    if (length(sum) > 0) axis = normalized(sum);
  }
  return axis;
}

std::vector<Vec3> common_normals(const std::vector<Surfel>& surfels) {
  std::vector<std::pair<float, Vec3>> seeds;
  for (std::size_t i = 0; i < surfels.size(); i += surfels.size() / 300 + 1) {
    float support = 0;
    for (std::size_t k = 0; k < surfels.size(); k += surfels.size() / 4000 + 1) {
      support +=
          (std::abs(dot(surfels[k].normal, surfels[i].normal)) > kCosAlike) * surfels[k].flatness * surfels[k].weight;
    }
    seeds.emplace_back(support, surfels[i].normal);
  }
  std::stable_sort(seeds.begin(), seeds.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<Vec3> axes;
  for (const auto& seed : seeds) {
    const auto is_like = [&](Vec3 known) { return std::abs(dot(known, seed.second)) > kCosSameAxis; };
    if (axes.size() < kCandidateAxes && std::none_of(axes.begin(), axes.end(), is_like)) axes.push_back(seed.second);
  }
  parallel_tasks(axes.size(),
                 [&](std::size_t i) { axes[i] = settle(surfels, settle(surfels, axes[i], kCosAlike), kCosParallel); });
  return axes;
}

// Sums up a scene column by column, so that sloping ground and split levels still count as floor.
class OrientationFitter {
 public:
  OrientationFitter(const std::vector<Surfel>& surfels, Vec3 up) : fit_{.up = up} {
    PlaneFit points;
    for (const Surfel& surfel : surfels) points.add(surfel.centre, surfel.weight);
    const FittedPlane spread = points.plane();
    middle_ = spread.point;
    side_ = kColumnDeviations *
            std::sqrt(std::max(spread.variances.y, spread.variances.x / (kMostElongation * kMostElongation)));
    if (!std::isnormal(side_)) return;
    // Either sign of `up` must give the same columns.
    const Vec3 line = up.x + 2 * up.y + 4 * up.z < 0 ? -up : up;
    east_ = perpendicular(line);
    north_ = cross(line, east_);
    std::map<std::pair<int, int>, Column> columns;
    for (const Surfel& surfel : surfels) columns[square_of(surfel, side_)].push_back(&surfel);
    for (const auto& column : columns) add(column.second);
  }

  OrientationFit finish() {
    if (fit_.ceiling_share > 0) fit_.brighter_above /= fit_.ceiling_share;
    fit_.floor_area = floor_squares_.size() * side_ * side_ / (kFloorSquaresPerColumn * kFloorSquaresPerColumn);
    fit_.room_height = weighted_quantile(std::move(room_heights_), 0.5f);
    fit_.top_height = weighted_quantile(std::move(top_heights_), kTopQuantile);
    const float usual = weighted_quantile(floor_heights_, 0.5f);
    for (const Weighted& floor : floor_heights_) {
      if (std::abs(floor.value - usual) < kOneLevelHeights * std::max(fit_.top_height, side_))
        fit_.one_level += floor.weight;
    }
    return fit_;
  }

 private:
  struct Layer {
    float all = 0, level = 0, slanted = 0;
    float level_brightness = 0, level_height = 0;  // times `level`
  };
  using Layers = std::array<Layer, kColumnLayers>;
  // Three layers.
  struct Sheet {
    int middle = 0;
    float weight = 0, brightness = 0, height = 0;
  };

  std::pair<int, int> square_of(const Surfel& surfel, float side) const {
    const Vec3 offset = max(min((surfel.centre - middle_) / side, all_axes(1e6f)), all_axes(-1e6f));
    return {floor_int(dot(offset, east_)), floor_int(dot(offset, north_))};
  }
  float height_of(const Surfel& surfel) const { return dot(surfel.centre - middle_, fit_.up); }
  float levelness(const Surfel& surfel) const {
    return std::abs(dot(surfel.normal, fit_.up)) > kCosLevel ? surfel.flatness : 0;
  }

  // The most level matter with the least beyond it, coming from layer `first`.
  static Sheet outermost_sheet(const Layers& layers, int first, int step) {
    Sheet best{first};
    float beyond = 0;
    for (int i = first; i > 0 && i < kColumnLayers - 1; beyond += layers[i - step].all, i += step) {
      const auto sum = [&](float Layer::*part) { return layers[i - 1].*part + layers[i].*part + layers[i + 1].*part; };
      const float level = sum(&Layer::level), weight = level - kBeyondSheetPenalty * beyond;
      if (weight > best.weight)
        best = {i, weight, sum(&Layer::level_brightness) / level, sum(&Layer::level_height) / level};
    }
    return best;
  }

  void add(const Column& column) {
    std::vector<float> heights;
    heights.reserve(column.size());
    for (const Surfel* surfel : column) heights.push_back(height_of(*surfel));
    const float low = quantile(heights, kStrayShare), high = quantile(heights, 1 - kStrayShare);
    const float layer_height = std::max(high - low, side_) / (kColumnLayers - 2);
    const auto layer_of = [&](float height) {
      return static_cast<int>(
          std::clamp((height - (low + high) / 2) / layer_height + kColumnLayers / 2.f, 0.f, kColumnLayers - 1.f));
    };
    Layers layers;
    for (const Surfel* surfel : column) {
      Layer& layer = layers[layer_of(height_of(*surfel))];
      const float level = levelness(*surfel) * surfel->weight;
      const float upright =
          std::abs(dot(surfel->normal, fit_.up)) < kCosUpright ? surfel->flatness * surfel->weight : 0;
      layer = {layer.all + surfel->weight, layer.level + level, layer.slanted + surfel->weight - level - upright,
               layer.level_brightness + level * surfel->brightness, layer.level_height + level * height_of(*surfel)};
    }
    const Sheet floor = outermost_sheet(layers, 1, 1), ceiling = outermost_sheet(layers, kColumnLayers - 2, -1);
    if (floor.weight == 0) return;
    fit_.floor_share += floor.weight;
    floor_heights_.push_back({floor.height, floor.weight});
    for (const Surfel* surfel : column) {
      const int above = layer_of(height_of(*surfel)) - floor.middle;
      if (above > 1) top_heights_.push_back({height_of(*surfel) - floor.height, surfel->weight});
      if (std::abs(above) <= 1 && levelness(*surfel) > 0)
        floor_squares_.insert(square_of(*surfel, side_ / kFloorSquaresPerColumn));
    }
    if (ceiling.weight == 0 || ceiling.middle < floor.middle + kColumnLayers / 4) return;
    const float roofed = std::min(ceiling.weight, 2 * floor.weight);
    fit_.ceiling_share += roofed;
    fit_.brighter_above += roofed * (ceiling.brightness - floor.brightness);
    room_heights_.push_back({ceiling.height - floor.height, roofed});
    for (int i = floor.middle + 2; i <= ceiling.middle - 2; ++i) {
      // Shelves on a wall lie close to it; seats, beds and tables are well clear of the floor.
      const float share = static_cast<float>(i - floor.middle) / (ceiling.middle - floor.middle);
      const float lowness = std::clamp((0.5f - share) / kLownessRamp, -1.f, 1.f) *
                            std::clamp((std::min(share, 1 - share) - kShelfShare) / kLownessRamp, 0.f, 1.f);
      fit_.furniture += layers[i].level + layers[i].slanted;
      fit_.low_furniture += layers[i].level * lowness;
      fit_.low_clutter += layers[i].slanted * lowness;
    }
  }

  OrientationFit fit_;
  Vec3 middle_, east_, north_;
  float side_ = 0;
  std::vector<Weighted> room_heights_, top_heights_, floor_heights_;
  std::set<std::pair<int, int>> floor_squares_;
};

// The weight of the flat surfels that face within a cone of `axis`, either way.
float share_facing(const std::vector<Surfel>& surfels, Vec3 axis, float cos_cone) {
  float share = 0;
  for (const Surfel& surfel : surfels)
    share += (std::abs(dot(surfel.normal, axis)) > cos_cone) * surfel.flatness * surfel.weight;
  return share;
}

// On hills the commonest normal is that of some slope.
bool is_rolling_ground(const std::vector<Surfel>& surfels, const OrientationFit& fit) {
  const float ground = share_facing(surfels, fit.up, kCosGround);
  return ground > kMostly && share_facing(surfels, fit.up, kCosParallel) < kPartly * ground && fit.roofed() < kPartly &&
         fit.one_level < kNearlyAll * fit.floor_share;
}

// Across the plane that the ground lies around. Land has a slope of its own, so an axis close to that is likelier.
Vec3 up_of_rolling_ground(const std::vector<Surfel>& surfels, Vec3 guess) {
  PlaneFit points;
  for (const Surfel& surfel : surfels) points.add(surfel.centre, surfel.weight);
  const Vec3 normal = points.plane().normal;
  if (std::abs(dot(normal, guess)) < kCosGround) return guess;
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    if (std::abs(dot(normal, axis)) > kCosAlike) return dot(axis, guess) < 0 ? -axis : axis;
  }
  return dot(normal, guess) < 0 ? -normal : normal;
}

// In a corridor the walls are the broadest sheets. But they are alike, and a floor is unlike its ceiling.
bool is_corridor_between(const OrientationFit& fit, const OrientationFit& walls) {
  const float height = fit.room_height, width = walls.room_height;
  return fit.roofed() > kMostly && height > width && height < kHighestCorridorWidths * width &&
         fit.floor_area > kShortestCorridorHeights * height * width &&
         fit.brighter_above > kCorridorContrast + 2 * std::abs(walls.brighter_above) &&
         fit.evidence() > kCorridorEvidenceShare * walls.evidence();
}

}  // namespace

// Floors and ceilings are the broadest sheets. Of the two, the floor has the furniture, is the darker, and keeps to
// one level. Which is the larger tells nothing: furniture hides floor.
float OrientationFit::evidence() const {
  if (floor_share == 0) return 0;
  const float right_way_up = kFurnitureWeight * (low_furniture + low_clutter) +
                             roofed() * std::clamp(brighter_above, -kMostBrightnessEvidence, kMostBrightnessEvidence);
  return (floor_share + ceiling_share) * (0.5f + 0.5f * one_level / floor_share) *
         (1 + std::clamp(right_way_up, -kMostSignEvidence, kMostSignEvidence));
}

OrientationFit fit_orientation(const std::vector<Surfel>& surfels, Vec3 up) {
  return surfels.empty() ? OrientationFit{.up = up} : OrientationFitter(surfels, up).finish();
}

FoundUp find_up(const std::vector<Surfel>& surfels) {
  const std::vector<Vec3> axes = common_normals(surfels);
  if (axes.empty()) return {};
  std::vector<OrientationFit> fits(2 * axes.size());
  parallel_tasks(fits.size(),
                 [&](std::size_t i) { fits[i] = fit_orientation(surfels, axes[i / 2] * (i % 2 == 0 ? 1 : -1)); });
  // Where the scene itself hardly tells, the conventions of files count.
  const auto score = [](const OrientationFit& s) {
    return s.evidence() * (s.up.z > kCosParallel || s.up.y < -kCosParallel ? 1 + kConventionPrior
                           : s.up.z < -kCosParallel                        ? 1 - kConventionPrior
                                                                           : 1);
  };
  std::stable_sort(fits.begin(), fits.end(),
                   [&](const OrientationFit& a, const OrientationFit& b) { return score(a) > score(b); });
  const OrientationFit& best = fits[0];
  const auto rival =
      std::find_if(fits.begin(), fits.end(), [&](const OrientationFit& s) { return dot(s.up, best.up) < kCosAlike; });
  if (is_rolling_ground(surfels, best))
    return {fit_orientation(surfels, up_of_rolling_ground(surfels, best.up)), false};
  if (best.floor_share > kAmpleFloorShare && rival->evidence() < kRivalEvidenceShare * best.evidence())
    return {best, true};
  const auto corridor =
      std::find_if(fits.begin(), fits.end(), [&](const OrientationFit& s) { return is_corridor_between(s, best); });
  return {corridor == fits.end() ? best : *corridor, false};
}

}  // namespace groundwork::collide
