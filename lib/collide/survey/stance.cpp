#include "survey/stance.h"

#include <map>
#include <set>

#include "lattice.h"
#include "parallel.h"
#include "statistics.h"

namespace groundwork::collide {
namespace {

constexpr float kCos45 = 0.707f, kCos25 = 0.906f, kCos12 = 0.978f, kCos5 = 0.9962f;

using Column = std::vector<const Facet*>;

// Mean shift: moves `axis` to the middle of the flat facets' normals within a cone.
Vec3 settle(const std::vector<Facet>& facets, Vec3 axis, float cos_cone) {
  for (int round = 0; round < 6; ++round) {
    Vec3 sum;
    for (const Facet& facet : facets) {
      const float along = dot(facet.normal, axis), inside = std::max(0.f, std::abs(along) - cos_cone);
      sum += facet.normal * (inside * facet.flatness * facet.weight * along);
    }
    if (length(sum) > 0) axis = normalized(sum);
  }
  return axis;
}

std::vector<Vec3> common_normals(const std::vector<Facet>& facets) {
  std::vector<std::pair<float, Vec3>> seeds;
  for (std::size_t i = 0; i < facets.size(); i += facets.size() / 300 + 1) {
    float support = 0;
    for (std::size_t k = 0; k < facets.size(); k += facets.size() / 4000 + 1) {
      support += (std::abs(dot(facets[k].normal, facets[i].normal)) > kCos12) * facets[k].flatness * facets[k].weight;
    }
    seeds.emplace_back(support, facets[i].normal);
  }
  std::stable_sort(seeds.begin(), seeds.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<Vec3> axes;
  for (const auto& seed : seeds) {
    const auto is_like = [&](Vec3 known) { return std::abs(dot(known, seed.second)) > 0.8f; };
    if (axes.size() < 4 && std::none_of(axes.begin(), axes.end(), is_like)) axes.push_back(seed.second);
  }
  parallel_tasks(axes.size(), [&](std::size_t i) { axes[i] = settle(facets, settle(facets, axes[i], kCos12), kCos5); });
  return axes;
}

// Sums up a scene column by column, so that sloping ground and split levels still count as floor.
class StanceBuilder {
 public:
  StanceBuilder(const std::vector<Facet>& facets, Vec3 up) : stance_{.up = up} {
    Moments moments;
    for (const Facet& facet : facets) moments.add(facet.centre, facet.weight);
    const Moments::Plane spread = moments.plane();
    middle_ = spread.centre;
    // About a fifth of the scene's width.
    side_ = 0.7f * std::sqrt(std::max(spread.variances.y, spread.variances.x / 25));
    if (!std::isnormal(side_)) return;
    // Either sign of `up` must give the same columns.
    const Vec3 line = up.x + 2 * up.y + 4 * up.z < 0 ? -up : up;
    east_ = perpendicular(line);
    north_ = cross(line, east_);
    std::map<std::pair<int, int>, Column> columns;
    for (const Facet& facet : facets) columns[square_of(facet, side_)].push_back(&facet);
    for (const auto& column : columns) add(column.second);
  }

  Stance finish() {
    if (stance_.ceiling_share > 0) stance_.brighter_above /= stance_.ceiling_share;
    stance_.floor_area = floor_squares_.size() * side_ * side_ / (kSquaresPerSide * kSquaresPerSide);
    stance_.room_height = weighted_quantile(std::move(room_heights_), 0.5f);
    stance_.top_height = weighted_quantile(std::move(top_heights_), 0.9f);
    const float usual = weighted_quantile(floor_heights_, 0.5f);
    for (const Weighted& floor : floor_heights_) {
      if (std::abs(floor.value - usual) < 0.035f * std::max(stance_.top_height, side_))
        stance_.one_level += floor.weight;
    }
    return stance_;
  }

 private:
  static constexpr int kLayers = 32, kSquaresPerSide = 5;
  struct Layer {
    float all = 0, level = 0, slanted = 0;
    float level_brightness = 0, level_height = 0;  // times `level`
  };
  using Layers = std::array<Layer, kLayers>;
  // Three layers.
  struct Sheet {
    int middle = 0;
    float weight = 0, brightness = 0, height = 0;
  };

  std::pair<int, int> square_of(const Facet& facet, float side) const {
    const Vec3 offset = max(min((facet.centre - middle_) / side, all_axes(1e6f)), all_axes(-1e6f));
    return {floor_int(dot(offset, east_)), floor_int(dot(offset, north_))};
  }
  float height_of(const Facet& facet) const { return dot(facet.centre - middle_, stance_.up); }
  float levelness(const Facet& facet) const {
    return std::abs(dot(facet.normal, stance_.up)) > kCos25 ? facet.flatness : 0;
  }

  // The most level matter with the least beyond it, coming from layer `first`.
  static Sheet outermost_sheet(const Layers& layers, int first, int step) {
    Sheet best{first};
    float beyond = 0;
    for (int i = first; i > 0 && i < kLayers - 1; beyond += layers[i - step].all, i += step) {
      const auto sum = [&](float Layer::*part) { return layers[i - 1].*part + layers[i].*part + layers[i + 1].*part; };
      const float level = sum(&Layer::level), weight = level - 0.5f * beyond;
      if (weight > best.weight)
        best = {i, weight, sum(&Layer::level_brightness) / level, sum(&Layer::level_height) / level};
    }
    return best;
  }

  void add(const Column& column) {
    std::vector<float> heights;
    heights.reserve(column.size());
    for (const Facet* facet : column) heights.push_back(height_of(*facet));
    const float low = quantile(heights, 0.01f), high = quantile(heights, 0.99f);
    const float layer_height = std::max(high - low, side_) / (kLayers - 2);
    const auto layer_of = [&](float height) {
      return static_cast<int>(
          std::clamp((height - (low + high) / 2) / layer_height + kLayers / 2.f, 0.f, kLayers - 1.f));
    };
    Layers layers;
    for (const Facet* facet : column) {
      Layer& layer = layers[layer_of(height_of(*facet))];
      const float level = levelness(*facet) * facet->weight;
      const float upright = std::abs(dot(facet->normal, stance_.up)) < 0.3f ? facet->flatness * facet->weight : 0;
      layer = {layer.all + facet->weight, layer.level + level, layer.slanted + facet->weight - level - upright,
               layer.level_brightness + level * facet->brightness, layer.level_height + level * height_of(*facet)};
    }
    const Sheet floor = outermost_sheet(layers, 1, 1), ceiling = outermost_sheet(layers, kLayers - 2, -1);
    if (floor.weight == 0) return;
    stance_.floor_share += floor.weight;
    floor_heights_.push_back({floor.height, floor.weight});
    for (const Facet* facet : column) {
      const int above = layer_of(height_of(*facet)) - floor.middle;
      if (above > 1) top_heights_.push_back({height_of(*facet) - floor.height, facet->weight});
      if (std::abs(above) <= 1 && levelness(*facet) > 0)
        floor_squares_.insert(square_of(*facet, side_ / kSquaresPerSide));
    }
    if (ceiling.weight == 0 || ceiling.middle < floor.middle + 8) return;
    const float roofed = std::min(ceiling.weight, 2 * floor.weight);
    stance_.ceiling_share += roofed;
    stance_.brighter_above += roofed * (ceiling.brightness - floor.brightness);
    room_heights_.push_back({ceiling.height - floor.height, roofed});
    for (int i = floor.middle + 2; i <= ceiling.middle - 2; ++i) {
      // Shelves on a wall lie close to it; seats, beds and tables are well clear of the floor.
      const float share = static_cast<float>(i - floor.middle) / (ceiling.middle - floor.middle);
      const float lowness =
          std::clamp(4 - 8 * share, -1.f, 1.f) * std::clamp(8 * std::min(share, 1 - share) - 0.4f, 0.f, 1.f);
      stance_.furniture += layers[i].level + layers[i].slanted;
      stance_.low_furniture += layers[i].level * lowness;
      stance_.low_clutter += layers[i].slanted * lowness;
    }
  }

  Stance stance_;
  Vec3 middle_, east_, north_;
  float side_ = 0;
  std::vector<Weighted> room_heights_, top_heights_, floor_heights_;
  std::set<std::pair<int, int>> floor_squares_;
};

// The weight of the flat facets that face within a cone of `axis`, either way.
float share_facing(const std::vector<Facet>& facets, Vec3 axis, float cos_cone) {
  float share = 0;
  for (const Facet& facet : facets)
    share += (std::abs(dot(facet.normal, axis)) > cos_cone) * facet.flatness * facet.weight;
  return share;
}

// On hills the commonest normal is that of some slope.
bool is_rolling_ground(const std::vector<Facet>& facets, const Stance& stance) {
  const float ground = share_facing(facets, stance.up, kCos45);
  return ground > 0.5f && share_facing(facets, stance.up, kCos5) < 0.25f * ground && stance.roofed() < 0.25f &&
         stance.one_level < 0.7f * stance.floor_share;
}

// Across the plane that the ground lies around. Land has a slope of its own, so an axis close to that is likelier.
Vec3 up_of_rolling_ground(const std::vector<Facet>& facets, Vec3 guess) {
  Moments moments;
  for (const Facet& facet : facets) moments.add(facet.centre, facet.weight);
  const Vec3 normal = moments.plane().normal;
  if (std::abs(dot(normal, guess)) < kCos45) return guess;
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    if (std::abs(dot(normal, axis)) > kCos12) return dot(axis, guess) < 0 ? -axis : axis;
  }
  return dot(normal, guess) < 0 ? -normal : normal;
}

// In a corridor the walls are the broadest sheets. But they are alike, and a floor is unlike its ceiling.
bool is_corridor_between(const Stance& stance, const Stance& walls) {
  const float height = stance.room_height, width = walls.room_height;
  return stance.roofed() > 0.5f && height > width && height < 3 * width && stance.floor_area > 4 * height * width &&
         stance.brighter_above > 0.1f + 2 * std::abs(walls.brighter_above) &&
         stance.evidence() > 0.4f * walls.evidence();
}

}  // namespace

// Floors and ceilings are the broadest sheets. Of the two, the floor has the furniture, is the darker, and keeps to
// one level. Which is the larger tells nothing: furniture hides floor.
float Stance::evidence() const {
  if (floor_share == 0) return 0;
  const float right_way_up = 4 * low_furniture + 4 * low_clutter + roofed() * std::clamp(brighter_above, -0.3f, 0.3f);
  return (floor_share + ceiling_share) * (0.5f + 0.5f * one_level / floor_share) *
         (1 + std::clamp(right_way_up, -0.5f, 0.5f));
}

Stance stance_for(const std::vector<Facet>& facets, Vec3 up) {
  return facets.empty() ? Stance{.up = up} : StanceBuilder(facets, up).finish();
}

FoundUp find_up(const std::vector<Facet>& facets) {
  const std::vector<Vec3> axes = common_normals(facets);
  if (axes.empty()) return {};
  std::vector<Stance> stances(2 * axes.size());
  parallel_tasks(stances.size(),
                 [&](std::size_t i) { stances[i] = stance_for(facets, axes[i / 2] * (i % 2 == 0 ? 1 : -1)); });
  // Where the scene itself hardly tells, it counts that most files have +z or -y up, and next to none -z.
  const auto score = [](const Stance& s) {
    return s.evidence() * (s.up.z > kCos5 || s.up.y < -kCos5 ? 1.06f : s.up.z < -kCos5 ? 0.94f : 1);
  };
  std::stable_sort(stances.begin(), stances.end(),
                   [&](const Stance& a, const Stance& b) { return score(a) > score(b); });
  const Stance& best = stances[0];
  const auto rival =
      std::find_if(stances.begin(), stances.end(), [&](const Stance& s) { return dot(s.up, best.up) < kCos12; });
  if (is_rolling_ground(facets, best)) return {stance_for(facets, up_of_rolling_ground(facets, best.up)), false};
  if (best.floor_share > 0.06f && rival->evidence() < 0.86f * best.evidence()) return {best, true};
  const auto corridor =
      std::find_if(stances.begin(), stances.end(), [&](const Stance& s) { return is_corridor_between(s, best); });
  return {corridor == stances.end() ? best : *corridor, false};
}

}  // namespace groundwork::collide
