#include "simplify/foggy_walls.h"

#include "groundwork/geometry/boxes.h"
#include "groundwork/geometry/plane_fit.h"
#include "groundwork/geometry/plane_grower.h"
#include "simplify/faces.h"

namespace groundwork::collide {
namespace {

class WallFinder {
 public:
  explicit WallFinder(const Simplifiable& surface)
      : surface_(surface),
        faces_(faces_of(surface)),
        grower_(faces_.size()),
        is_tried_(faces_.size()),
        is_taken_(faces_.size()) {}

  FoggyWalls run() {
    std::vector<std::uint32_t> seeds;
    for (std::uint32_t t = 0; t < faces_.size(); ++t) {
      if (is_foggy(t) && is_square(faces_[t].normal, kCosUpright)) seeds.push_back(t);
    }
    std::ranges::stable_sort(seeds, std::greater(), [&](std::uint32_t t) { return faces_[t].area_m2; });
    for (const std::uint32_t seed : seeds) {
      if (!is_tried_[seed]) try_seed(seed);
    }
    FoggyWalls walls{{}, std::vector(faces_.size(), kNoRegion)};
    for (const Front& front : fronts_) {
      if (front.foggy_share < least_foggy_share(front)) continue;
      for (const std::uint32_t t : front.triangles) walls.of_triangle[t] = walls.planes.size();
      walls.planes.push_back(front.plane);
    }
    return walls;
  }

 private:
  // Of a hazy wall, floor or ceiling, or of a curtain or a hedge that is as large.
  struct Front {
    Plane plane;
    std::vector<std::uint32_t> triangles;
    Box box = {};
    float area_m2 = 0, foggy_share = 0;
  };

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

  // A plane, and the triangles near it that face its way. Folds of fog join them up.
  Front grow(std::uint32_t seed) {
    const auto neighbours = [&](std::uint32_t t, const auto& visit) { faces_[t].for_each_beside(visit); };
    const auto fits = [&](std::uint32_t t, const Plane& plane) {
      return std::abs(plane.height_of(middle_of(t))) < kDeepestFogM &&
             dot(faces_[t].normal, plane.normal) > (is_foggy(t) ? kCosFogFold : kCosUpright);
    };
    const auto refit = [&](std::span<const std::uint32_t> members, const Plane& old) -> Plane {
      const FittedPlane plane = fit(members, old, kDeepestFogM);
      return {plane.point, squared(plane.normal)};
    };
    const Plane last = grower_.grow(seed, {middle_of(seed), squared(faces_[seed].normal)}, 16, neighbours, fits, refit);
    Front front{last, {}};
    for (const std::uint32_t t : grower_.members()) {
      is_tried_[t] = true;
      if (is_taken_[t] || dot(faces_[t].normal, last.normal) <= kCosUpright) continue;
      front.triangles.push_back(t);
      front.area_m2 += faces_[t].area_m2;
      front.foggy_share += is_foggy(t) ? faces_[t].area_m2 : 0;
      for (const std::uint32_t v : surface_.mesh.triangles[t]) front.box.grow(surface_.mesh.vertices[v]);
    }
    if (front.area_m2 > 0) front.foggy_share /= front.area_m2;
    return front;
  }

  void try_seed(std::uint32_t seed) {
    Front front = grow(seed);
    if (front.area_m2 < kSmallestFogM2 || front.foggy_share < kPartly) return;
    FittedPlane plane = fit(front.triangles, front.plane, kDeepestFogM);
    if (std::sqrt(12 * plane.variances.y) < kNarrowestFogM) return;
    // It settles where the front crowds most.
    for (int round = 0; round < 24; ++round)
      plane = fit(front.triangles, {plane.point, squared(plane.normal)}, kFogCoreM);
    if (!is_square(plane.normal, kFogSine)) return;
    // Haze lies on a floor, and never under it.
    front.plane = plane.normal.z > kCosGround ? Plane{plane.point - plane.normal * kDeepestHazeM, plane.normal}
                                              : Plane{plane.point, squared(plane.normal)};
    for (const std::uint32_t t : front.triangles) is_taken_[t] = true;
    fronts_.push_back(std::move(front));
  }

  // Blank walls come in company, so less is asked of a front that meets more than its own area of them. Any other floor
  // is left to the usual search for planes, which takes more care of slopes and kerbs.
  float least_foggy_share(const Front& front) const {
    float around_m2 = 0;
    for (const Front& wall : fronts_) {
      if (wall.plane.normal.z == 0 && wall.foggy_share >= kMostly && overlap(wall.box, front.box) &&
          std::abs(dot(wall.plane.normal, front.plane.normal)) < kCosGround)
        around_m2 += wall.area_m2;
    }
    const float up = front.plane.normal.z;
    if (around_m2 > front.area_m2) return up < 0 ? kPartly : kMostly;
    return up > 0 ? kInfinity : kLoneFoggyShare;
  }

  const Simplifiable& surface_;
  std::vector<Face> faces_;
  PlaneGrower grower_;
  std::vector<bool> is_tried_, is_taken_;
  std::vector<Front> fronts_;
};

}  // namespace

FoggyWalls find_foggy_walls(const Simplifiable& surface) { return WallFinder(surface).run(); }

}  // namespace groundwork::collide
