#include "analyse/layout.h"

#include <set>

#include "analyse/doors.h"
#include "groundwork/core/agent.h"
#include "groundwork/geometry/grid.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

std::vector<Surfel> between(const std::vector<Surfel>& upright, float low, float high) {
  std::vector<Surfel> some;
  std::copy_if(upright.begin(), upright.end(), std::back_inserter(some),
               [&](const Surfel& surfel) { return surfel.centre.z >= low && surfel.centre.z < high; });
  return some;
}

// Where nearly all of some surfels lie along a direction.
struct Stretch {
  float low, high;

  Stretch(const std::vector<Surfel>& surfels, Vec3 direction, float stray_share = 2 * kStrayShare) {
    const auto along = [&](const Surfel& surfel) { return dot(surfel.centre, direction); };
    low = quantile_of(surfels, stray_share, along);
    high = quantile_of(surfels, 1 - stray_share, along);
  }
  float length() const { return high - low; }
};

// The longest and the shortest way across the plan.
std::array<Vec3, 2> plan_axes(const std::vector<Surfel>& surfels) {
  Vec3 middle;
  float weight = 0, xx = 0, xy = 0;
  for (const Surfel& surfel : surfels) middle += surfel.centre * surfel.weight, weight += surfel.weight;
  for (const Surfel& surfel : surfels) {
    const Vec3 off = surfel.centre - middle / weight;
    xx += surfel.weight * (off.x * off.x - off.y * off.y);
    xy += surfel.weight * 2 * off.x * off.y;
  }
  const float angle = std::atan2(xy, xx) / 2;
  return {{{std::cos(angle), std::sin(angle), 0}, {-std::sin(angle), std::cos(angle), 0}}};
}

// The narrowest of five slices from bottom to top, as a share of the widest.
float taper(const std::vector<Surfel>& upright) {
  const auto [along, across] = plan_axes(upright);
  const Stretch heights(upright, {0, 0, 1}, 1 - kTopQuantile);  // without reflections and haze
  std::array<float, 5> widths{};
  for (std::size_t i = 0; i < widths.size(); ++i) {
    const float thickness = heights.length() / widths.size(), low = heights.low + i * thickness;
    const std::vector<Surfel> slice = between(upright, low, low + thickness);
    widths[i] = std::sqrt(Stretch(slice, along).length() * Stretch(slice, across).length());
  }
  const auto [narrowest, widest] = std::minmax_element(widths.begin(), widths.end());
  return *narrowest / *widest;
}

bool is_closed_box(const std::vector<Surfel>& upright, const OrientationFit& fit) {
  const float height = fit.room_height;
  if (fit.floor_share < kLeastFloorShare || height < kNearlyAll * fit.top_height) return false;
  const float area = fit.floor_area / (height * height);
  if (area > kWidestPatchArea) return fit.roofed() > kPartly;
  // A plain ceiling is often a haze. A narrow box without much of one is more likely a thing, and must be squarer.
  return fit.roofed() > kPartly / 2 && area > kSmallestRoomArea &&
         taper(upright) > (area > 1 || fit.roofed() > kMostly ? kNearlyAll : kLeastRoomTaper);
}

// A scan of a room has furniture, or at least floaters. One of a crate has nothing inside, as nobody saw that.
bool is_bare(const std::vector<Surfel>& upright, const OrientationFit& fit) {
  const std::array<Vec3, 2> axes = plan_axes(upright);
  const std::array<Stretch, 2> plan{{{upright, axes[0]}, {upright, axes[1]}}};
  float furniture = 0, inside = 0;
  for (const Surfel& surfel : upright) {
    const auto off = [&](int axis) {
      return (dot(surfel.centre, axes[axis]) - plan[axis].low) / plan[axis].length() - 0.5f;
    };
    const float share = surfel.centre.z / fit.room_height;
    if (share > kLownessRamp && share < kMostly && std::abs(surfel.normal.z) > kCosFacing)
      furniture += surfel.weight * surfel.flatness;
    if (std::abs(share - 0.5f) < kPartly && std::hypot(off(0), off(1)) < kPartly) inside += surfel.weight;
  }
  return furniture < kLeastFurnitureShare && inside < kNoiseShare;
}

bool is_one_thing_on_a_patch(const std::vector<Surfel>& upright, const OrientationFit& fit) {
  constexpr int kCells = 16;
  const float clear = 3 * kOneLevelHeights * fit.top_height;
  const std::vector<Surfel> ground = between(upright, -clear, clear), raised = between(upright, clear, kInfinity);
  if (ground.empty() || raised.empty()) return false;
  const std::array<Vec3, 2> axes = plan_axes(ground);
  const std::array<Stretch, 2> patch{{{ground, axes[0]}, {ground, axes[1]}}};
  for (int axis = 0; axis < 2; ++axis) {
    const Stretch thing(raised, axes[axis]);
    if (!(std::min(thing.low - patch[axis].low, patch[axis].high - thing.high) >
          kNarrowestPatchRim * patch[axis].length()))
      return false;
  }
  std::set<std::pair<int, int>> covered;
  for (const Surfel& surfel : raised) {
    const auto cell = [&](int axis) {
      return floor_int(kCells *
                       std::clamp((dot(surfel.centre, axes[axis]) - patch[axis].low) / patch[axis].length(), 0.f, 1.f));
    };
    covered.emplace(cell(0), cell(1));
  }
  const float area = patch[0].length() * patch[1].length() / (fit.top_height * fit.top_height);
  return area < (covered.size() > kMostly * kCells * kCells ? kWidestCoveredPatchArea : kWidestPatchArea);
}

}  // namespace

Layout layout_of(const std::vector<Surfel>& upright, const OrientationFit& fit, double metres_per_unit) {
  if (is_closed_box(upright, fit)) {
    const bool is_room_sized =
        fit.floor_area * metres_per_unit * metres_per_unit >
        (fit.room_height * metres_per_unit > Agent{}.height_m ? kSmallestFloorM2 : kSmallestLowRoomM2);
    const bool is_hall =
        fit.floor_area < fit.room_height * fit.room_height && find_door_height(upright, fit.room_height) > 0;
    return is_room_sized || !is_bare(upright, fit) || is_hall ? Layout::kInterior : Layout::kObject;
  }
  // An object may have a flat side, but that is neither much of it nor wide for its height.
  const float least_area = fit.one_level > kAmpleFloorShare ? kSmallestGroundArea : 1;
  if (!(fit.floor_area > least_area * fit.top_height * fit.top_height)) return Layout::kObject;
  return is_one_thing_on_a_patch(upright, fit) ? Layout::kObjectOnGround : Layout::kOpenGround;
}

}  // namespace groundwork::collide
