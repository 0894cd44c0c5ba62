#pragma once

#include "groundwork/collide/generate.h"
#include "groundwork/rays/tracers.h"
#include "groundwork/samples/cover.h"
#include "groundwork/samples/rooms.h"
#include "support/support.h"

namespace groundwork::test {

inline constexpr Vec3 kUp{0, 0, 1};

// Builds a +z-up scene in metres from splat-covered pieces.
class Scene {
 public:
  explicit Scene(samples::Coating coating = {.spacing_m = 0.08f}) : coating_(coating) {}

  Scene& quad(Vec3 corner, Vec3 u, Vec3 v) {
    samples::cover(splats, samples::Quad{corner, u, v}, coating_, random_);
    return *this;
  }
  Scene& floor(float x0, float y0, float x1, float y1, float z = 0) {
    return quad({x0, y0, z}, {x1 - x0, 0, 0}, {0, y1 - y0, 0});
  }
  Scene& wall(float x0, float y0, float x1, float y1, float z0, float z1) {
    return quad({x0, y0, z0}, {x1 - x0, y1 - y0, 0}, {0, 0, z1 - z0});
  }
  Scene& walls(float x0, float y0, float x1, float y1, float z0, float z1) {
    return wall(x0, y0, x1, y0, z0, z1)
        .wall(x1, y0, x1, y1, z0, z1)
        .wall(x1, y1, x0, y1, z0, z1)
        .wall(x0, y1, x0, y0, z0, z1);
  }
  Scene& box(Vec3 low, Vec3 high) {
    return walls(low.x, low.y, high.x, high.y, low.z, high.z)
        .floor(low.x, low.y, high.x, high.y, low.z)
        .floor(low.x, low.y, high.x, high.y, high.z);
  }
  // Takes out the splats inside.
  Scene& cut(const Box& box) {
    for (std::size_t i = 0; i < splats.size(); ++i) splats.opacities[i] *= box.contains(splats.means[i]) ? 0 : 1;
    return *this;
  }

  Splats splats;

 private:
  samples::Coating coating_;
  Random random_{7};
};

inline CollisionSettings upright() {
  CollisionSettings settings;
  settings.up = kUp;
  return settings;
}

// The height of the first upward-facing surface below a point; minus infinity if there is none.
inline float ground_below(const MeshTracer& tracer, Vec3 point) {
  const MeshHit hit = tracer.first_hit({point, -kUp});
  return hit && hit.normal.z > 0 ? point.z - hit.depth : -kInfinity;
}

inline Quat random_turn(Random& random) {
  const Vec3 a = random.direction(), b = normalized(cross(a, random.direction()));
  return quat_from_axes({a, b, cross(a, b)});
}

}  // namespace groundwork::test
