#include "field/gaussian.h"

namespace groundwork::collide {

Gaussian make_gaussian(Vec3 mean, const std::array<Vec3, 3>& axes, Vec3 sigma, float opacity) {
  // Keeps a flat disc's inverse finite, and its ray hits exact in single precision.
  constexpr float kThinnestM = 2e-4f;
  const std::array<float, 3> s{std::max(sigma.x, kThinnestM), std::max(sigma.y, kThinnestM),
                               std::max(sigma.z, kThinnestM)};
  // Ranks in place of a sort, whose branches can't be predicted.
  std::array<int, 3> order{};
  order[(s[1] > s[0]) + (s[2] > s[0])] = 0;
  order[(s[0] >= s[1]) + (s[2] > s[1])] = 1;
  order[(s[0] >= s[2]) + (s[1] >= s[2])] = 2;
  const Vec3 a = axes[0] * s[0], b = axes[1] * s[1], c = axes[2] * s[2];
  return {.mean = mean,
          .half_size = Vec3{length({a.x, b.x, c.x}), length({a.y, b.y, c.y}), length({a.z, b.z, c.z})} * kCutOffSigmas,
          .sigma = {s[order[0]], s[order[1]], s[order[2]]},
          .major = axes[order[0]],
          .normal = axes[order[2]],
          .opacity = opacity};
}

}  // namespace groundwork::collide
