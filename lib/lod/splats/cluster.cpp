#include "splats/cluster.h"

namespace groundwork::lod {
namespace {

// Layers of peak optical depth t cover ln(1 + kSaturation t) / kSaturation of their Gaussian's area.
constexpr float kSaturation = 1.2f;
constexpr float kMostGrowth = 4.5f;  // in area; more only blurs a wall that is closed already
// These keep fourth powers of lengths within single precision.
constexpr float kSmallest = 1e-3f, kLargest = 1e6f, kFurthest = 1e8f;

constexpr int kRow[6] = {0, 1, 2, 0, 0, 1}, kColumn[6] = {0, 1, 2, 1, 2, 2};

void add_outer_product(Covariance& covariance, Vec3 v, float weight) {
  for (int k = 0; k < 6; ++k) covariance[k] += weight * v[kRow[k]] * v[kColumn[k]];
}

struct PrincipalAxes {
  std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  std::array<float, 3> variances;
};

// Jacobi's rotations, which keep the axes orthonormal and right-handed even where variances are equal.
PrincipalAxes principal_axes(const Covariance& c) {
  PrincipalAxes result{.variances = {c[0], c[1], c[2]}};
  std::array<float, 3> off{c[5], c[4], c[3]};  // by the axis that the entry does not involve
  const float negligible = 1e-6f * (c[0] + c[1] + c[2]);
  for (int sweep = 0; sweep < 5; ++sweep) {
    for (int r = 0; r < 3; ++r) {
      if (std::abs(off[r]) <= negligible) continue;
      const int p = (r + 1) % 3, q = (r + 2) % 3;
      const float half = (result.variances[q] - result.variances[p]) / 2;
      const float tangent = off[r] / (half + std::copysign(std::sqrt(half * half + off[r] * off[r]), half));
      const float cosine = 1 / std::sqrt(1 + tangent * tangent), sine = tangent * cosine;
      result.variances[p] -= tangent * off[r];
      result.variances[q] += tangent * off[r];
      off[r] = 0;
      const auto turn = [&](auto& a, auto& b) {
        const auto turned = a * cosine - b * sine;
        b = a * sine + b * cosine;
        a = turned;
      };
      turn(off[q], off[p]);
      turn(result.axes[p], result.axes[q]);
    }
  }
  return result;
}

}  // namespace

Cluster cluster_of(const Splats& splats, std::uint32_t index, float unit) {
  Cluster cluster{};
  const std::array<Vec3, 3> axes = rotated_axes(splats.rotations[index]);
  for (int k = 0; k < 3; ++k) {
    cluster.mean[k] = std::clamp(splats.means[index][k] / unit, -kFurthest, kFurthest);
    const float sigma = std::clamp(splats.sigmas[index][k] / unit, kSmallest, kLargest);
    add_outer_product(cluster.covariance, axes[k], sigma * sigma);
  }
  if (!splats.dc.empty()) cluster.dc = splats.dc[index];
  const float depth = (std::exp(kSaturation * std::clamp(splats.opacities[index], 1e-4f, 8.f)) - 1) / kSaturation;
  cluster.mass = depth * shown_area(cluster.covariance);
  cluster.members = 1;
  cluster.splat = index;
  return cluster;
}

Cluster merged(const Cluster& a, const Cluster& b) {
  Cluster sum = a;
  sum.mass += b.mass;
  sum.members += b.members;
  const float share_a = a.mass / sum.mass, share_b = b.mass / sum.mass;
  const Vec3 step = b.mean - a.mean;
  sum.mean += step * share_b;
  for (int k = 0; k < 6; ++k) sum.covariance[k] = share_a * a.covariance[k] + share_b * b.covariance[k];
  add_outer_product(sum.covariance, step, share_a * share_b);
  sum.dc = a.dc * share_a + b.dc * share_b;
  sum.prominence = share_a * a.prominence + share_b * b.prominence;
  sum.moved_squared = share_a * a.moved_squared + share_b * b.moved_squared + share_a * share_b * dot(step, step);
  return sum;
}

void store(const Cluster& cluster, float unit, Splats& splats, std::size_t index) {
  const Covariance& covariance = cluster.covariance;
  const PrincipalAxes principal = principal_axes(covariance);
  std::array<float, 3> rising = principal.variances;
  for (float& variance : rising) variance = std::max(variance, kSmallest * kSmallest);
  std::sort(rising.begin(), rising.end());
  // Members side by side in a plane, as in a wall, hide less of each other than members in a heap.
  const float flatness = 1 - rising[0] / rising[1];
  const float side_by_side = std::min(1.f, cluster.moved_squared / (covariance[0] + covariance[1] + covariance[2]));
  const float saturation = kSaturation * (1 - 0.8f * flatness * side_by_side);
  const float cover = std::log(1 + saturation * cluster.mass / shown_area(covariance)) / saturation;
  // Viewers stop at an opacity of 1, so the rest of the cover has to come from size: this keeps walls closed.
  const float growth = std::clamp(cover, 1.f, kMostGrowth);
  splats.means[index] = cluster.mean * unit;
  for (int k = 0; k < 3; ++k)
    splats.sigmas[index][k] = unit * std::sqrt(growth * std::max(principal.variances[k], kSmallest * kSmallest));
  splats.rotations[index] = quat_from_axes(principal.axes);
  splats.opacities[index] = std::min(cover, 1.f);
  if (!splats.dc.empty()) splats.dc[index] = cluster.dc;
}

}  // namespace groundwork::lod
