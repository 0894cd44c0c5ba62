#include "sightline.h"

#include <tbb/parallel_for.h>

#include "groundwork/core/random.h"
#include "intentions.h"

namespace groundwork::check {
namespace {

// Number `index` of `count` places, each drawn from its own stretch of the list so that no part is missed.
Vec3 spread_place(const std::vector<Vec3>& places, std::size_t index, std::size_t count, Random& random) {
  const double share = (static_cast<double>(index) + random.uniform()) / static_cast<double>(count);
  return places[std::min(static_cast<std::size_t>(share * places.size()), places.size() - 1)];
}

}  // namespace

bool is_hit_in_the_open(const TracedScene& scene, const Sightline& line) {
  constexpr float kFaintestPane = 0.04f;
  const Vec3 normal = line.hit.normal, start = line.ray.at(line.hit.depth) + normal * (line.leeway * kSlackM);
  const Vec3 side = perpendicular(normal) * (line.leeway * kCrispM), other = cross(normal, side);
  const auto is_clear = [&](Vec3 offset) {
    return scene.splats.look({start + offset, -normal, 2 * line.leeway * kSlackM}).opacity < kFaintestPane;
  };
  return is_clear({}) && is_clear(side) + is_clear(-side) + is_clear(other) + is_clear(-other) > 2;
}

bool is_seen_in_the_open(const TracedScene& scene, const Sightline& line, float reach_m) {
  constexpr int kRays = 24;
  Random random(1);
  for (int i = 0; i < kRays; ++i) {
    if (scene.mesh.first_hit({line.ray.at(line.seen.depth_50), random.direction(), reach_m})) return false;
  }
  return true;
}

// Only rays that rise count, so that the underside of a floor whose top is gone buries nothing.
bool is_buried(const TracedScene& scene, Vec3 point) {
  constexpr int kRays = 24;
  Random random(1);
  int backs = 0;
  for (int i = 0; i < kRays; ++i) {
    Vec3 direction = random.direction();
    direction.z = std::abs(direction.z);
    backs += dot(scene.mesh.first_hit({point, direction}).normal, direction) > 0;
  }
  return 2 * backs > kRays;
}

std::vector<Sightline> trace_all(const TracedScene& scene, const std::vector<Ray>& rays, const Intentions& intentions,
                                 float leeway) {
  std::vector<Sightline> lines(rays.size());
  tbb::parallel_for(std::size_t{0}, rays.size(), [&](std::size_t i) {
    const Ray& ray = rays[i];
    // A splat just out of reach still tells that a triangle just within it is no phantom.
    Sightline line{ray, scene.splats.depths({ray.origin, ray.direction, ray.reach + kSlackM}),
                   scene.mesh.first_hit({ray.origin, ray.direction}), leeway};
    if (intentions.allow_for(line)) lines[i] = line;
  });
  std::erase_if(lines, [](const Sightline& line) { return line.ray.reach == kInfinity; });
  return lines;
}

std::vector<Ray> rays_from_places(const std::vector<Vec3>& places, const CheckSettings& settings) {
  Random random(settings.seed);
  std::vector<Ray> rays(settings.sightlines);
  for (std::size_t i = 0; i < rays.size(); ++i) {
    rays[i] = {spread_place(places, i, rays.size(), random) + Vec3{0, 0, kEyeHeightM}, random.direction(), kReachM};
  }
  return rays;
}

std::vector<Ray> rays_to_floor(const std::vector<Vec3>& places, const CheckSettings& settings) {
  Random random(~settings.seed);
  std::vector<Ray> rays(places.empty() ? 0 : settings.sightlines / 4 + 1);
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const Vec3 place = spread_place(places, i, rays.size(), random);
    const float half = kFloorStepM / 2;
    rays[i] = {
        place + Vec3{random.uniform(-half, half), random.uniform(-half, half), kEyeHeightM}, {0, 0, -1}, kReachM};
  }
  return rays;
}

std::vector<Ray> rays_around(const TracedScene& scene, const CheckSettings& settings) {
  Random random(settings.seed);
  const float distance = 0.75f * length(scene.body.size()) + 0.5f;
  std::vector<Ray> rays(scene.body_points.empty() ? 0 : settings.sightlines);
  for (Ray& ray : rays) {
    ray.origin = scene.body.centre() + random.direction() * distance;
    const Vec3 target = scene.body_points[random.below(scene.body_points.size())];
    ray.direction = normalized(target + random.direction() * (0.02f * distance) - ray.origin);
    ray.reach = 2 * distance;
  }
  return rays;
}

}  // namespace groundwork::check
