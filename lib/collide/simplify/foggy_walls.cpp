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
      : surface_(surface), faces_(faces_of(surface)), grower_(faces_.size()), is_tried_(faces_.size()) {}

  FoggyWalls run() {
    std::vector<std::uint32_t> seeds;
    for (std::uint32_t t = 0; t < faces_.size(); ++t) {
      if (is_foggy(t) && is_square(faces_[t].normal, kCosUpright)) seeds.push_back(t);
    }
    // Walls go first, since floors and ceilings are judged by them.
    std::ranges::stable_sort(seeds, std::greater(), [&](std::uint32_t t) {
      return std::pair(std::abs(faces_[t].normal.z) < kCosUpright, faces_[t].area_m2);
    });
    walls_.of_triangle.assign(faces_.size(), kNoRegion);
    for (const std::uint32_t seed : seeds) {
      if (!is_tried_[seed]) try_seed(seed);
    }
    return std::move(walls_);
  }

 private:
  struct Front {
    Box box;
    float area_m2;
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
    FittedPlane plane = points.plane();
    if (dot(plane.normal, old.normal) < 0) plane.normal = -plane.normal;
    return plane;
  }

  // A plane, and the triangles near it that face its way. Folds of fog join them up.
  std::pair<Plane, std::vector<std::uint32_t>> grow(std::uint32_t seed) {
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
    std::vector<std::uint32_t> front;
    std::ranges::copy_if(grower_.members(), std::back_inserter(front), [&](std::uint32_t t) {
      return dot(faces_[t].normal, last.normal) > kCosUpright && walls_.of_triangle[t] == kNoRegion;
    });
    return {last, std::move(front)};
  }

  // Less is asked of a floor or ceiling that has more than its own area of foggy walls around it. Any other floor is
  // left to the usual search for planes, which takes more care of slopes and kerbs.
  float least_foggy_share(Vec3 normal, const Front& own) const {
    if (normal.z == 0) return kLeastFoggyShare;
    float around_m2 = 0;
    for (const Front& wall : plumb_walls_) around_m2 += overlap(wall.box, own.box) ? wall.area_m2 : 0;
    if (around_m2 > own.area_m2) return normal.z > 0 ? kMostly : kPartly;
    return normal.z > 0 ? kInfinity : kMostly;
  }

  void try_seed(std::uint32_t seed) {
    const auto [rough, front] = grow(seed);
    float area_m2 = 0, foggy_m2 = 0;
    Box box;
    for (const std::uint32_t t : front) {
      is_tried_[t] = true;
      area_m2 += faces_[t].area_m2;
      foggy_m2 += is_foggy(t) ? faces_[t].area_m2 : 0;
      for (const std::uint32_t v : surface_.mesh.triangles[t]) box.grow(surface_.mesh.vertices[v]);
    }
    if (area_m2 < kSmallestFogM2 || foggy_m2 < least_foggy_share(rough.normal, {box, area_m2}) * area_m2) return;
    FittedPlane plane = fit(front, rough, kDeepestFogM);
    if (std::sqrt(12 * plane.variances.y) < kNarrowestFogM) return;
    // It settles where the front crowds most.
    for (int round = 0; round < 24; ++round) plane = fit(front, {plane.point, squared(plane.normal)}, kFogCoreM);
    if (!is_square(plane.normal, kFogSine)) return;

    for (const std::uint32_t t : front) walls_.of_triangle[t] = walls_.planes.size();
    // Haze lies on a floor, and never under it.
    walls_.planes.push_back(rough.normal.z > 0 ? Plane{plane.point - plane.normal * kDeepestHazeM, plane.normal}
                                               : Plane{plane.point, squared(plane.normal)});
    if (rough.normal.z == 0) plumb_walls_.push_back({box, area_m2});
  }

  const Simplifiable& surface_;
  std::vector<Face> faces_;
  PlaneGrower grower_;
  std::vector<bool> is_tried_;
  FoggyWalls walls_;
  std::vector<Front> plumb_walls_;
};

}  // namespace

FoggyWalls find_foggy_walls(const Simplifiable& surface) { return WallFinder(surface).run(); }

}  // namespace groundwork::collide
