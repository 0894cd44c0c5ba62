#pragma once

#include <vector>

#include "groundwork/check/check.h"

namespace groundwork::check {

inline constexpr float kReachM = 4;      // what lies further from a viewer does not count
inline constexpr float kSlackM = 0.25f;  // a mesh this far before or behind the splats is a phantom or a leak
inline constexpr float kCrispM = 0.1f;   // a surface is crisp if it goes from 25 to 75 % opacity within this depth
inline constexpr float kEyeHeightM = 1.5f;

// One ray through both the splats and the mesh, in Z-up metres.
struct Sightline {
  Ray ray;
  SplatSight seen;
  MeshHit hit;       // may lie beyond the ray's reach
  float leeway = 1;  // multiplies the lengths above

  float facing() const { return -dot(hit.normal, ray.direction); }
  bool is_opaque() const { return seen.depth_75 < ray.reach; }
  bool is_crisp() const { return is_opaque() && seen.depth_75 - seen.depth_25 < leeway * kCrispM; }
  bool is_blocked() const { return hit.depth < ray.reach; }
  bool is_phantom() const { return is_blocked() && hit.depth < seen.depth_25 - leeway * kSlackM; }
  bool is_leak() const { return is_opaque() && hit.depth > seen.depth_75 + leeway * kSlackM; }
  bool is_backface() const { return is_blocked() && facing() < 0; }
  // Along the mesh's normal. A miss counts as the whole reach.
  float offset_m() const {
    return hit ? std::min(std::abs(hit.depth - seen.depth_50) * std::max(std::abs(facing()), 0.2f), ray.reach)
               : ray.reach;
  }
};

// Whether the mesh is met where there are no splats. Glass, haze and leaves may let one ray through, but they dim some
// of the rays that cross near it.
bool is_hit_in_the_open(const TracedScene& scene, const Sightline& line);
// Whether the splats are met where there is no mesh within `reach_m`. They overhang every edge a little.
bool is_seen_in_the_open(const TracedScene& scene, const Sightline& line, float reach_m);

inline constexpr std::array<Vec3, 4> kHeadings{{{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}}};

// How many times further apart the splats lie than a crisp surface is deep, and at least 1. A scan places no surface
// more finely than that.
inline float sparseness_at(const TracedScene& scene, Vec3 point) {
  constexpr float kMost = 4;  // an obstacle that is a metre from all splats is a fault in any scan
  return std::clamp(scene.splat_spacing_m(point) / kCrispM, 1.f, kMost);
}

// Whether a point lies inside the mesh, as in a bush that has become one solid: then nobody gets there.
bool is_buried(const TracedScene& scene, Vec3 point);

class Intentions;

// Without those that meet an edit.
std::vector<Sightline> trace_all(const TracedScene& scene, const std::vector<Ray>& rays, const Intentions& intentions,
                                 float leeway);

// In every direction, from eye height above places spread over all of `places`.
std::vector<Ray> rays_from_places(const std::vector<Vec3>& places, const CheckSettings& settings);
// Straight down from there.
std::vector<Ray> rays_to_floor(const std::vector<Vec3>& places, const CheckSettings& settings);
// From all around an object, at its splats.
std::vector<Ray> rays_around(const TracedScene& scene, const CheckSettings& settings);

// The move that takes the splats' surfaces onto the mesh; zero unless it fits clearly better than no move.
Vec3 find_shift(const MeshTracer& mesh, const std::vector<Sightline>& sightlines);

// Each connected patch of floor that has no collision under it, as its points on a grid of kFloorStepM; largest first.
inline constexpr float kFloorStepM = 0.1f;
std::vector<std::vector<Vec3>> find_floor_holes(const TracedScene& scene, const Intentions& intentions,
                                                float sparseness);

// Up to `most` spots where the ends of faulty rays crowd and are not rare among those of sound ones; largest first.
std::vector<RayTrouble> find_crowds(std::vector<Vec3> faults, const std::vector<Vec3>& sound, TroubleKind kind,
                                    std::size_t most);

}  // namespace groundwork::check
