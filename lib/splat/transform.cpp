#include <tbb/parallel_for.h>

#include <numbers>

#include "groundwork/splat/splats.h"

namespace groundwork {
namespace {

constexpr int kMostHarmonics = 24;  // of degrees 1 to 4
using Harmonics = std::array<double, kMostHarmonics>;

// The real basis with the Condon-Shortley sign, in the order of 3DGS.
Harmonics harmonics_at(Vec3 direction, int degree) {
  const double polar = std::atan2(std::hypot(direction.x, direction.y), direction.z);
  const double azimuth = std::atan2(direction.y, direction.x);
  Harmonics values{};
  for (int l = 1; l <= degree; ++l) {
    const int middle = l * (l + 1) - 1;
    values[middle] = std::sph_legendre(l, 0, polar);
    for (int m = 1; m <= l; ++m) {
      const double size = std::numbers::sqrt2 * std::sph_legendre(l, m, polar);
      values[middle + m] = size * std::cos(m * azimuth);
      values[middle - m] = size * std::sin(m * azimuth);
    }
  }
  return values;
}

// Row i holds how much each old coefficient adds to the new one, found by projecting the turned basis onto the plain.
std::array<Harmonics, kMostHarmonics> mixing_for(const std::array<Vec3, 3>& axes, int degree) {
  constexpr int kRings = 400, kMeridians = 9;  // more than twice the degree makes the sum around a ring exact
  std::array<Harmonics, kMostHarmonics> mixing{};
  for (int i = 0; i < kRings * kMeridians; ++i) {
    const int ring = i / kMeridians;
    const float z = (2 * ring + 1.f) / kRings - 1, radius = std::sqrt(1 - z * z);
    const float azimuth = 2 * std::numbers::pi_v<float> * (i % kMeridians) / kMeridians;
    const Vec3 before{radius * std::cos(azimuth), radius * std::sin(azimuth), z};
    const Harmonics old = harmonics_at(before, degree),
                    now = harmonics_at(axes[0] * before.x + axes[1] * before.y + axes[2] * before.z, degree);
    for (int row = 0; row < kMostHarmonics; ++row) {
      for (int column = 0; column < kMostHarmonics; ++column)
        mixing[row][column] += now[row] * old[column] * 4 * std::numbers::pi / (kRings * kMeridians);
    }
  }
  return mixing;
}

}  // namespace

Splats transformed(Splats splats, const Transform& transform) {
  if (transform == Transform{}) return splats;
  const auto scale = static_cast<float>(transform.scale());
  const std::array axes{transform.vector({1, 0, 0}) / scale, transform.vector({0, 1, 0}) / scale,
                        transform.vector({0, 0, 1}) / scale};
  const Quat turn = quat_from_axes(axes);
  const auto mixing = mixing_for(axes, splats.sh_degree);
  tbb::parallel_for(std::size_t{0}, splats.size(), [&](std::size_t i) {
    splats.means[i] = transform.point(splats.means[i]);
    splats.sigmas[i] = splats.sigmas[i] * scale;
    splats.rotations[i] = turn * splats.rotations[i];
    for (int l = 1; l <= splats.sh_degree; ++l) {
      const int first = l * l - 1, count = 2 * l + 1;
      Vec3* band = &splats.sh[i * splats.sh_per_splat() + first];
      std::array<Vec3, 9> mixed{};
      for (int row = 0; row < count; ++row) {
        for (int column = 0; column < count; ++column)
          mixed[row] += band[column] * static_cast<float>(mixing[first + row][first + column]);
      }
      std::copy_n(mixed.begin(), count, band);
    }
  });
  return splats;
}

}  // namespace groundwork
