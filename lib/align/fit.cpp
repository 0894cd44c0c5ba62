#include "fit.h"

#include "parallel.h"
#include "tuning.h"

namespace groundwork::align {
namespace {

struct Tally {
  double points = 0, on = 0, squared_gaps = 0;
  double detail = 0, detail_near = 0, detail_on = 0;
  double shade_products = 0, own_shades = 0, other_shades = 0;

  float agreement() const { return static_cast<float>(detail_on / (detail_near + kDoubtedPoints)); }
  float shared_detail() const { return static_cast<float>(detail_on / (detail + kDoubtedPoints)); }
};

// How `own`, in that pose, lies on `other`. Gaps are in the other's voxels.
Tally tally_of(const JudgedCloud& own, const JudgedCloud& other, const Transform& pose, std::size_t most) {
  const auto scale = static_cast<float>(pose.scale());
  const float voxel = std::min(other.cloud.voxel, own.cloud.voxel * scale);
  const std::size_t count = std::min(own.cloud.size(), most);
  Tally tally;
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t i = k * own.cloud.size() / count;
    const Vec3 point = pose.point(own.cloud.positions[i]);
    ++tally.points;
    tally.detail += own.detail[i];
    auto j = other.cloud.grid.nearest(point);
    if (!j && own.detail[i] > 0) j = other.surroundings.nearest(point);
    if (!j) continue;
    const Surfel &a = own.cloud.surfels[i], &b = other.cloud.surfels[*j];
    const Vec3 offset = (other.cloud.positions[*j] - point) / voxel;
    const float gap = dot(offset, b.normal), distance = length(offset);
    const bool is_parallel = std::abs(dot(pose.vector(a.normal), b.normal)) > kCosSameSurface * scale;
    const bool is_level = std::abs(gap) < kOnSurfaceVoxels && is_parallel;
    // What continues a surface past the edge of the other scan says nothing either way.
    if (is_level && distance > kBesideVoxels) continue;
    tally.detail_near += own.detail[i];
    if (distance > kBesideVoxels) continue;
    ++tally.on;
    tally.squared_gaps += gap * gap * voxel * voxel;
    if (is_level) tally.detail_on += own.detail[i];
    tally.shade_products += a.shade * b.shade;
    tally.own_shades += a.shade * a.shade;
    tally.other_shades += b.shade * b.shade;
  }
  return tally;
}

}  // namespace

JudgedCloud::JudgedCloud(Cloud from)
    : cloud(std::move(from)), surroundings(cloud.positions, kNearVoxels * cloud.voxel), detail(cloud.size()) {
  parallel_each(cloud.size(), [&](std::size_t i) {
    const Surfel& surfel = cloud.surfels[i];
    if (surfel.flatness < kFlat) return;  // its normal is noise
    float around = 0, in_plane = 0;
    surroundings.for_each_near(cloud.positions[i], [&](std::uint32_t, Vec3 offset, float) {
      ++around;
      in_plane += std::abs(dot(offset, surfel.normal)) < kOnSurfaceVoxels * cloud.voxel;
    });
    detail[i] = std::clamp((kPlanarShare - in_plane / around) / kDetailRamp, kPlaneDetail, 1.f);
  });
}

Fit measure_fit(const JudgedCloud& moving, const JudgedCloud& fixed, const Transform& pose, std::size_t points) {
  const Tally there = tally_of(moving, fixed, pose, points), back = tally_of(fixed, moving, pose.inverse(), points);
  if (there.on == 0 || back.on == 0) return {};
  Fit fit{static_cast<float>(there.on / there.points), static_cast<float>(back.on / back.points),
          std::sqrt(there.agreement() * back.agreement()), std::max(there.shared_detail(), back.shared_detail())};
  fit.rms = static_cast<float>(std::sqrt(there.squared_gaps / there.on));
  const double shades = std::sqrt((there.own_shades + back.other_shades) * (there.other_shades + back.own_shades));
  if (shades > kFaintestShade * kFaintestShade * (there.on + back.on))
    fit.texture = static_cast<float>((there.shade_products + back.shade_products) / shades);
  return fit;
}

float merit_of(const Fit& fit) {
  return std::pow(fit.shared_detail, 0.25f) * fit.agreement * (1 + std::max(fit.texture.value_or(0), 0.f)) +
         kLockMerit * std::max(fit.lock, 0.f);
}

}  // namespace groundwork::align
