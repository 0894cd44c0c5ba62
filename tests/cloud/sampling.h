// Point clouds whose true surface is known.
#pragma once

#include "groundwork/core/random.h"
#include "groundwork/mesh/corners.h"

namespace groundwork::test {

inline float normal_deviate(Random& random) {
  return std::sqrt(-2 * std::log(1 - random.uniform())) * std::cos(random.uniform(0, 2 * std::numbers::pi_v<float>));
}

// At random, evenly by area. `noise` is a standard deviation along each axis.
inline std::vector<Vec3> points_on(const Mesh& mesh, std::size_t count, float noise, std::uint64_t seed = 1) {
  std::vector<double> areas = mapped(mesh.triangles, [&](Triangle t) { return double{length(area_normal(mesh, t))}; });
  std::partial_sum(areas.begin(), areas.end(), areas.begin());
  Random random(seed);
  std::vector<Vec3> points(count);
  for (Vec3& point : points) {
    const auto [a, b, c] =
        corners_of(mesh, std::ranges::lower_bound(areas, random.uniform() * areas.back()) - areas.begin());
    const float along = std::sqrt(random.uniform()), across = random.uniform();
    point = a + (b - a + (c - b) * across) * along +
            Vec3{normal_deviate(random), normal_deviate(random), normal_deviate(random)} * noise;
  }
  return points;
}

}  // namespace groundwork::test
