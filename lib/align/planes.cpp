#include "planes.h"

#include "groundwork/core/quantile.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::align {
namespace {

// The commonest normal at right angles to `across`, which may be zero.
Vec3 commonest_normal(const Cloud& cloud, Vec3 across) {
  std::vector<Vec3> normals;
  for (std::size_t i = 0; i < cloud.size(); i += cloud.size() / 3000 + 1) {
    const Surfel& surfel = cloud.surfels[i];
    const float lean = dot(surfel.normal, across);
    if (surfel.flatness > kFlat && std::abs(lean) < 0.3f) normals.push_back(normalized(surfel.normal - across * lean));
  }
  const auto sum_around = [&](Vec3 direction) {
    Vec3 sum;
    for (const Vec3 normal : normals) {
      const float cosine = dot(normal, direction);
      if (std::abs(cosine) > kCosSamePlane) sum += normal * cosine;
    }
    return sum;
  };
  Vec3 best;
  for (std::size_t i = 0; i < normals.size(); i += normals.size() / 200 + 1) {
    const Vec3 sum = sum_around(normals[i]);
    if (length(sum) > length(best)) best = sum;
  }
  if (normals.empty()) return perpendicular(across == Vec3{} ? Vec3{0, 0, 1} : across);
  return normalized(sum_around(normalized(sum_around(normalized(best)))));
}

// How much surface faces along an axis, by its place along it.
struct Profile {
  float start = 0;
  std::vector<float> bins;
};

std::vector<float> offsets_along(const Cloud& cloud, Vec3 axis) {
  std::vector<float> offsets;
  for (std::size_t i = 0; i < cloud.size(); ++i) {
    if (cloud.surfels[i].flatness > kFlat && std::abs(dot(cloud.surfels[i].normal, axis)) > kCosSamePlane)
      offsets.push_back(dot(cloud.positions[i], axis));
  }
  return offsets;
}

// Of unit length, and of square roots, so that one large wall does not outweigh several small ones.
Profile profile_of(const std::vector<float>& offsets, float factor, float bin) {
  constexpr float kMostBins = 1000;
  if (offsets.empty()) return {};
  const auto [low, high] = std::minmax_element(offsets.begin(), offsets.end());
  const float span = (*high - *low) * std::abs(factor) / bin;
  if (!(span < kMostBins)) return {};
  Profile profile{std::min(*low * factor, *high * factor), std::vector<float>(static_cast<std::size_t>(span) + 3)};
  for (const float offset : offsets) {
    const float place = std::min((offset * factor - profile.start) / bin, span), share = place - std::floor(place);
    profile.bins[static_cast<std::size_t>(place)] += 1 - share;
    profile.bins[static_cast<std::size_t>(place) + 1] += share;
  }
  for (float& value : profile.bins) value = std::sqrt(value / static_cast<float>(offsets.size()));
  return profile;
}

struct Shift {
  float distance = 0, correlation = 0;
};

Shift best_shift(const Profile& moving, const Profile& fixed, float bin) {
  if (moving.bins.empty() || fixed.bins.empty()) return {};
  const std::size_t last = moving.bins.size() - 1;
  std::vector<float> sums(last + fixed.bins.size());
  for (std::size_t m = 0; m <= last; ++m) {
    for (std::size_t f = 0; f < fixed.bins.size(); ++f) sums[last - m + f] += moving.bins[m] * fixed.bins[f];
  }
  const auto peak = std::max_element(sums.begin(), sums.end());
  return {fixed.start - moving.start + bin * (static_cast<float>(peak - sums.begin()) - static_cast<float>(last)),
          *peak};
}

}  // namespace

std::array<Vec3, 3> main_axes(const Cloud& cloud) {
  const Vec3 first = commonest_normal(cloud, {}), second = commonest_normal(cloud, first);
  const Vec3 third = normalized(cross(first, second));
  return {first, cross(third, first), third};
}

std::vector<Transform> poses_from_planes(const Cloud& moving, const Cloud& fixed, bool finds_scale) {
  const std::array<Vec3, 3> from = main_axes(moving), to = main_axes(fixed);
  std::array<std::vector<float>, 3> offsets;
  std::array<Profile, 3> profiles;
  for (int axis = 0; axis < 3; ++axis) {
    offsets[axis] = offsets_along(moving, from[axis]);
    profiles[axis] = profile_of(offsets_along(fixed, to[axis]), 1, fixed.voxel);
  }
  const int steps = finds_scale ? kPlaneScaleSteps : 0;
  const auto scale_at = [&](std::size_t step) {
    return finds_scale ? fixed.voxel / moving.voxel * std::pow(kPlaneScaleStep, static_cast<float>(step) - steps) : 1;
  };
  // By scale, by the moving axis or from 3 on its opposite, and by the fixed axis.
  std::vector<std::array<std::array<Shift, 3>, 6>> shifts(2 * steps + 1);
  parallel_each(shifts.size(), [&](std::size_t step) {
    for (int m = 0; m < 6; ++m) {
      const Profile profile = profile_of(offsets[m % 3], m < 3 ? scale_at(step) : -scale_at(step), fixed.voxel);
      for (int f = 0; f < 3; ++f) shifts[step][m][f] = best_shift(profile, profiles[f], fixed.voxel);
    }
  });

  std::vector<Transform> poses;
  const auto axis_of = [&](int m) { return m < 3 ? from[m] : -from[m - 3]; };
  for (int code = 0; code < 6 * 6 * 6; ++code) {
    const std::array order{code % 6, code / 6 % 6, code / 36};
    if (dot(cross(axis_of(order[0]), axis_of(order[1])), axis_of(order[2])) < 0.5f) continue;
    const auto total = [&](const auto& of) {
      return of[order[0]][0].correlation + of[order[1]][1].correlation + of[order[2]][2].correlation;
    };
    const auto best = std::max_element(shifts.begin(), shifts.end(),
                                       [&](const auto& a, const auto& b) { return total(a) < total(b); });
    Transform& pose = poses.emplace_back(Transform{{}});
    for (int f = 0; f < 3; ++f) {
      for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column)
          pose.rows[row][column] += scale_at(best - shifts.begin()) * to[f][row] * axis_of(order[f])[column];
        pose.rows[row][3] += to[f][row] * (*best)[order[f]][f].distance;
      }
    }
  }
  return poses;
}

}  // namespace groundwork::align
