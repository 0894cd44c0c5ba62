#include "analyse/orientation.h"

#include <map>
#include <set>

#include "groundwork/core/frame.h"
#include "groundwork/core/quantile.h"
#include "groundwork/geometry/grid.h"
#include "groundwork/geometry/plane_fit.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

using Column = std::vector<const Surfel*>;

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
    fit_.floor_height = weighted_quantile(floor_heights_, kPartly) + dot(middle_, fit_.up);
    for (const float share : {kPartly, kMostly, 1 - kPartly}) {
      const float level = weighted_quantile(floor_heights_, share);
      float weight = 0;
      for (const Weighted& floor : floor_heights_)
        weight +=
            std::abs(floor.value - level) < kOneLevelHeights * std::max(fit_.top_height, side_) ? floor.weight : 0;
      fit_.one_level = std::max(fit_.one_level, weight);
    }
    return fit_;
  }

 private:
  struct Layer {
    float all = 0, level = 0;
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
      layer = {layer.all + surfel->weight, layer.level + level, layer.level_brightness + level * surfel->brightness,
               layer.level_height + level * height_of(*surfel)};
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
      fit_.low_furniture += layers[i].level * lowness;
    }
  }

  OrientationFit fit_;
  Vec3 middle_, east_, north_;
  float side_ = 0;
  std::vector<Weighted> room_heights_, top_heights_, floor_heights_;
  std::set<std::pair<int, int>> floor_squares_;
};

}  // namespace

OrientationFit fit_orientation(const std::vector<Surfel>& surfels, Vec3 up) {
  return surfels.empty() ? OrientationFit{.up = up} : OrientationFitter(surfels, up).finish();
}

std::vector<Surfel> stood_upright(std::vector<Surfel> surfels, const OrientationFit& fit) {
  const Transform turn = to_z_up_metres({fit.up, 1});
  for (Surfel& surfel : surfels) {
    surfel.centre = turn.point(surfel.centre) - Vec3{0, 0, fit.floor_height};
    surfel.normal = turn.vector(surfel.normal);
  }
  return surfels;
}

}  // namespace groundwork::collide
