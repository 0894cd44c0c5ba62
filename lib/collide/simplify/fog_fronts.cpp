#include "simplify/fog_fronts.h"

#include <numeric>

#include "groundwork/core/quantile.h"
#include "groundwork/geometry/boxes.h"
#include "groundwork/geometry/plane_fit.h"
#include "groundwork/geometry/plane_grower.h"
#include "simplify/faces.h"

namespace groundwork::collide {
namespace {

class FrontFinder {
 public:
  explicit FrontFinder(const Simplifiable& surface)
      : surface_(surface),
        faces_(faces_of(surface)),
        grower_(faces_.size()),
        is_tried_(faces_.size()),
        is_taken_(faces_.size()) {}

  std::vector<FogFront> run() {
    std::vector<std::uint32_t> all(faces_.size());
    std::iota(all.begin(), all.end(), 0);
    search(std::move(all), {});
    for (const FogFront& front : std::vector(fronts_)) square_up(front);
    join_layers();
    return std::move(fronts_);
  }

 private:
  // A wall keeps to one of the four ways that `heading` gives, if there is one.
  void search(std::vector<std::uint32_t> seeds, std::optional<Vec3> heading) {
    std::erase_if(seeds, [&](std::uint32_t t) { return !is_foggy(t) || !is_square(faces_[t].normal, kCosUpright); });
    std::ranges::stable_sort(seeds, std::greater(), [&](std::uint32_t t) { return faces_[t].area_m2; });
    std::vector<FogFront> narrow;
    for (const std::uint32_t seed : seeds) {
      if (is_tried_[seed]) continue;
      const Plane plane = grow(seed, heading);
      std::optional<FogFront> front = front_of(untaken(grower_.members()), plane);
      if (!front) continue;
      if (front->is_wide) {
        take(std::move(*front));
      } else {
        narrow.push_back(std::move(*front));
      }
    }
    // These get only what the wide ones leave.
    std::ranges::stable_sort(narrow, std::greater(), &FogFront::area_m2);
    for (const FogFront& rest : narrow) {
      if (auto front = front_of(untaken(rest.triangles), rest.plane)) take(std::move(*front));
    }
  }

  // A plane that was grown across a step or a corner fits loosely, and is askew to the best wall beside it. Its
  // triangles are searched again, for walls that are square to that one.
  void square_up(const FogFront& front) {
    if (front.plane.normal.z != 0 || front.close_m2 > kNearlyAll * front.area_m2) return;
    const FogFront* best = &front;
    for (const FogFront& other : fronts_) {
      if (other.plane.normal.z == 0 && overlap(other.box, front.box) && other.close_m2 > best->close_m2) best = &other;
    }
    const Vec3 heading = best->plane.normal;
    if (dot(front.plane.normal, nearest_way(front.plane.normal, heading)) > kCosAlike) return;
    std::erase_if(fronts_, [&](const FogFront& other) { return other.triangles[0] == front.triangles[0]; });
    for (const std::uint32_t t : front.triangles) is_tried_[t] = is_taken_[t] = false;
    search(front.triangles, heading);
  }

  // Of the four level ways along and across a heading.
  static Vec3 nearest_way(Vec3 normal, Vec3 heading) {
    const Vec3 across = cross(heading, {0, 0, 1});
    const Vec3 line = std::abs(dot(normal, heading)) >= std::abs(dot(normal, across)) ? heading : across;
    return dot(normal, line) >= 0 ? line : -line;
  }

  bool is_foggy(std::uint32_t t) const {
    return std::ranges::count_if(surface_.mesh.triangles[t], [&](auto v) { return surface_.quadrics[v].is_foggy; }) > 1;
  }
  static bool is_square(Vec3 normal, float sine) {
    return std::min(std::abs(normal.z), std::hypot(normal.x, normal.y)) < sine;
  }
  static Vec3 squared(Vec3 n) { return normalized(std::abs(n.z) > kCosGround ? Vec3{0, 0, n.z} : Vec3{n.x, n.y, 0}); }

  Vec3 middle_of(std::uint32_t t) const {
    const auto [a, b, c] = surface_.mesh.triangles[t];
    return (surface_.mesh.vertices[a] + surface_.mesh.vertices[b] + surface_.mesh.vertices[c]) / 3;
  }

  FittedPlane fit(std::span<const std::uint32_t> members, const Plane& old, float outlier_m) const {
    PlaneFit points;
    for (const std::uint32_t t : members) {
      const float weight = faces_[t].area_m2 * std::max(0.f, dot(faces_[t].normal, old.normal));
      for (const std::uint32_t v : surface_.mesh.triangles[t]) {
        const float off = old.height_of(surface_.mesh.vertices[v]) / outlier_m;
        points.add(surface_.mesh.vertices[v], 1e-12 + weight / (1 + off * off));
      }
    }
    return points.plane_facing(old.normal);
  }

  // A plane, and in the grower the triangles near it. Folds of fog join them up.
  Plane grow(std::uint32_t seed, std::optional<Vec3> heading) {
    const auto held = [&](Vec3 normal) { return heading ? nearest_way(normal, *heading) : squared(normal); };
    const auto neighbours = [&](std::uint32_t t, const auto& visit) { faces_[t].for_each_beside(visit); };
    const auto fits = [&](std::uint32_t t, const Plane& plane) {
      return std::abs(plane.height_of(middle_of(t))) < kDeepestFogM &&
             dot(faces_[t].normal, plane.normal) > (is_foggy(t) ? kCosFogFold : kCosUpright);
    };
    const auto refit = [&](std::span<const std::uint32_t> members, const Plane& old) -> Plane {
      const FittedPlane plane = fit(members, old, kDeepestFogM);
      return {plane.point, held(plane.normal)};
    };
    const Plane last = grower_.grow(seed, {middle_of(seed), held(faces_[seed].normal)}, 16, neighbours, fits, refit);
    for (const std::uint32_t t : grower_.members()) is_tried_[t] = true;
    return last;
  }

  std::vector<std::uint32_t> untaken(std::span<const std::uint32_t> triangles) const {
    std::vector<std::uint32_t> left;
    std::ranges::copy_if(triangles, std::back_inserter(left), [&](std::uint32_t t) { return !is_taken_[t]; });
    return left;
  }

  // Of those triangles that face the way of the plane, unless they could be no part of a room.
  std::optional<FogFront> front_of(std::span<const std::uint32_t> triangles, const Plane& rough) const {
    FogFront front;
    std::vector<Weighted> heights_m;
    for (const std::uint32_t t : triangles) {
      if (dot(faces_[t].normal, rough.normal) <= kCosUpright) continue;
      front.triangles.push_back(t);
      front.area_m2 += faces_[t].area_m2;
      front.foggy_share += is_foggy(t) ? faces_[t].area_m2 : 0;
      heights_m.push_back({middle_of(t).z, faces_[t].area_m2});
      for (const std::uint32_t v : surface_.mesh.triangles[t]) front.box.grow(surface_.mesh.vertices[v]);
    }
    if (front.area_m2 < kSmallestFoggySideM2) return {};
    front.foggy_share /= front.area_m2;
    if (front.foggy_share < kPartly) return {};

    const FittedPlane spread = fit(front.triangles, rough, kDeepestFogM);
    const float width_m = std::sqrt(12 * spread.variances.y);
    front.is_wide = front.area_m2 >= kSmallestFogM2 && width_m >= kNarrowestFogM;
    // Scattered ledges of fog join up too, and fill little of their outline. Only a wide wall has so much opening.
    const float least_fill = rough.normal.z != 0 ? kMostly : front.is_wide ? 0 : kNearlyAll;
    if (front.area_m2 < least_fill * width_m * std::sqrt(12 * spread.variances.x)) return {};
    front.foot_m = weighted_quantile(heights_m, kFogRimShare);
    front.head_m = weighted_quantile(std::move(heights_m), 1 - kFogRimShare);
    const bool is_low_wall = rough.normal.z == 0 && front.head_m - front.foot_m < kLowestFoggySideM;
    if (!front.is_wide && (width_m < kNarrowestFoggySideM || is_low_wall)) return {};

    // It settles where the front crowds most.
    Plane plane{spread.point, rough.normal};
    for (int round = 0; round < 24; ++round)
      plane = fit(front.triangles, {plane.point, squared(plane.normal)}, kFogCoreM);
    if (!is_square(plane.normal, kFogSine)) return {};
    // Haze lies on a floor, and never under it. A wall comes forward a little, since being behind is the worse fault.
    const Vec3 normal = plane.normal.z > kCosGround ? plane.normal : squared(plane.normal);
    const float forward_m = normal.z > 0 ? -kDeepestHazeM : normal.z == 0 ? kFogForwardM : 0;
    front.plane = {plane.point + normal * forward_m, normal};
    for (const std::uint32_t t : front.triangles)
      front.close_m2 += std::abs(plane.height_of(middle_of(t))) < kDeepestBareFogM ? faces_[t].area_m2 : 0;
    return front;
  }

  void take(FogFront front) {
    for (const std::uint32_t t : front.triangles) is_taken_[t] = true;
    fronts_.push_back(std::move(front));
  }

  // Deep fog has hollows, whose backs are no second wall.
  static bool is_layer_of(const FogFront& front, const FogFront& other) {
    return dot(front.plane.normal, other.plane.normal) > kCosLevel &&
           widened(other.box, kDeepestFogM).contains(front.plane.point) &&
           std::abs(other.plane.height_of(front.plane.point)) < kDeepestFogM;
  }

  void join_layers() {
    std::ranges::stable_sort(fronts_, std::greater(), &FogFront::area_m2);
    for (const FogFront& front : std::exchange(fronts_, {})) {
      const auto whole =
          std::ranges::find_if(fronts_, [&](const FogFront& other) { return is_layer_of(front, other); });
      if (whole == fronts_.end()) {
        fronts_.push_back(front);
        continue;
      }
      std::vector<std::uint32_t> both = whole->triangles;
      both.insert(both.end(), front.triangles.begin(), front.triangles.end());
      *whole = front_of(both, whole->plane).value_or(*whole);
    }
  }

  const Simplifiable& surface_;
  std::vector<Face> faces_;
  PlaneGrower grower_;
  std::vector<bool> is_tried_, is_taken_;
  std::vector<FogFront> fronts_;
};

}  // namespace

std::vector<FogFront> find_fog_fronts(const Simplifiable& surface) { return FrontFinder(surface).run(); }

}  // namespace groundwork::collide
