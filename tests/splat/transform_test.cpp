#include "groundwork/core/random.h"
#include "groundwork/splat/splats.h"
#include "support/support.h"

namespace groundwork {
namespace {

// The polynomials that trainers and viewers use, for degrees 1 to 3.
Vec3 tint_towards(const Splats& splats, Vec3 direction) {
  const auto [x, y, z] = direction;
  const float xx = x * x, yy = y * y, zz = z * z;
  const std::array basis{-0.48860f * y,
                         0.48860f * z,
                         -0.48860f * x,
                         1.09255f * x * y,
                         -1.09255f * y * z,
                         0.31539f * (2 * zz - xx - yy),
                         -1.09255f * x * z,
                         0.54627f * (xx - yy),
                         -0.59004f * y * (3 * xx - yy),
                         2.89061f * x * y * z,
                         -0.45705f * y * (4 * zz - xx - yy),
                         0.37318f * z * (2 * zz - 3 * xx - 3 * yy),
                         -0.45705f * x * (4 * zz - xx - yy),
                         1.44531f * z * (xx - yy),
                         -0.59004f * x * (xx - 3 * yy)};
  Vec3 tint;
  for (std::size_t k = 0; k < basis.size(); ++k) tint += splats.sh[k] * basis[k];
  return tint;
}

TEST(TransformSplats, KeepTheirShapeAndTheirColourFromEverySide) {
  Random random(1);
  for (int round = 0; round < 10; ++round) {
    Splats splat{{{1, 2, 3}}, {{0.1f, 0.2f, 0.3f}}, {{0.5f, 0.5f, -0.5f, 0.5f}}, {1}, {{}}, 4, {}};
    for (int k = 0; k < splat.sh_per_splat(); ++k) splat.sh.push_back(random.direction());
    const float half_angle = random.uniform(0, 3);
    const Vec3 axis = random.direction() * std::sin(half_angle);
    const Transform transform = make_transform({4, 5, 6}, {std::cos(half_angle), axis.x, axis.y, axis.z}, {2, 2, 2});
    const Splats turned = transformed(splat, transform);

    EXPECT_LT(length(turned.means[0] - transform.point(splat.means[0])), 1e-5f);
    for (int k = 0; k < 3; ++k) {
      const Vec3 before = rotated_axes(splat.rotations[0])[k] * splat.sigmas[0][k];
      EXPECT_LT(length(rotated_axes(turned.rotations[0])[k] * turned.sigmas[0][k] - transform.vector(before)), 1e-5f);
    }
    const Vec3 view = random.direction();
    EXPECT_LT(length(tint_towards(turned, normalized(transform.vector(view))) - tint_towards(splat, view)), 2e-3f);
    EXPECT_LT(length(transformed(turned, transform.inverse()).sh.back() - splat.sh.back()), 2e-3f);
  }
}

}  // namespace
}  // namespace groundwork
