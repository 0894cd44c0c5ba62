#include "analyse/up_candidates.h"

#include <optional>

#include "groundwork/core/random.h"
#include "groundwork/geometry/plane_fit.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// Mean shift: moves `axis` to the middle of the flat surfels' normals within a cone.
Vec3 settle(const std::vector<Surfel>& surfels, Vec3 axis, float cos_cone) {
  for (int round = 0; round < 6; ++round) {
    Vec3 sum;
    for (const Surfel& surfel : surfels) {
      const float along = dot(surfel.normal, axis), inside = std::max(0.f, std::abs(along) - cos_cone);
      sum += surfel.normal * (inside * surfel.flatness * surfel.weight * along);
    }
    if (length(sum) > 0) axis = normalized(sum);
  }
  return axis;
}

std::vector<Vec3> common_normals(const std::vector<Surfel>& surfels) {
  const std::size_t stride = surfels.size() / 300 + 1;
  std::vector<std::pair<float, Vec3>> seeds((surfels.size() + stride - 1) / stride);
  std::vector<Surfel> voters;
  for (std::size_t i = 0; i < surfels.size(); i += surfels.size() / 4000 + 1) voters.push_back(surfels[i]);
  parallel_tasks(seeds.size(), [&](std::size_t i) {
    const Vec3 normal = surfels[i * stride].normal;
    seeds[i] = {share_facing(voters, normal, kCosAlike), normal};
  });
  std::stable_sort(seeds.begin(), seeds.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<Vec3> axes;
  for (const auto& seed : seeds) {
    const auto is_like = [&](Vec3 known) { return std::abs(dot(known, seed.second)) > kCosSameAxis; };
    if (axes.size() < kCandidateAxes && std::none_of(axes.begin(), axes.end(), is_like)) axes.push_back(seed.second);
  }
  parallel_tasks(axes.size(),
                 [&](std::size_t i) { axes[i] = settle(surfels, settle(surfels, axes[i], kCosAlike), kCosParallel); });
  return axes;
}

// By the centres alone, for the trainers that leave splats facing any way. Empty if no plane holds much.
std::optional<Vec3> across_fullest_plane(const std::vector<Surfel>& surfels) {
  const Vec3 some = surfels[surfels.size() / 2].centre;
  const float half_thickness =
      kSheetHalfThickness * quantile_of(surfels, 0.5f, [&](const Surfel& s) { return length(s.centre - some); });
  const std::size_t stride = surfels.size() / 2000 + 1;
  const auto for_each_on = [&](Vec3 point, Vec3 normal, const auto& visit) {
    for (std::size_t i = 0; i < surfels.size(); i += stride) {
      if (std::abs(dot(surfels[i].centre - point, normal)) < half_thickness) visit(surfels[i]);
    }
  };
  Random random(3);
  Vec3 point, normal;
  float most = 0;
  for (std::size_t trial = 0; trial < kPlaneTrials; ++trial) {
    const auto pick = [&] { return surfels[random.below(surfels.size())].centre; };
    const Vec3 a = pick(), b = pick(), c = pick(), across = normalized(cross(b - a, c - a));
    float weight = 0;
    if (length(across) > 0) for_each_on(a, across, [&](const Surfel& surfel) { weight += surfel.weight; });
    if (weight > most) most = weight, point = a, normal = across;
  }
  if (!(most * stride > kPartly)) return std::nullopt;
  PlaneFit points;
  for_each_on(point, normal, [&](const Surfel& surfel) { points.add(surfel.centre, surfel.weight); });
  return points.plane().normal;
}

}  // namespace

std::vector<Vec3> candidate_axes(const std::vector<Surfel>& surfels, const std::vector<Vec3>& favoured) {
  std::vector<Vec3> axes;
  std::optional<Vec3> across;
  if (!surfels.empty())
    side_by_side([&] { axes = common_normals(surfels); }, [&] { across = across_fullest_plane(surfels); });
  const auto add = [&](Vec3 axis) {
    if (std::none_of(axes.begin(), axes.end(), [&](Vec3 known) { return std::abs(dot(known, axis)) > kCosAlike; }))
      axes.push_back(axis);
  };
  if (across) add(*across);
  for (const Vec3 axis : favoured) add(axis);
  return axes;
}

float share_facing(const std::vector<Surfel>& surfels, Vec3 axis, float cos_cone) {
  float share = 0;
  for (const Surfel& surfel : surfels)
    share += (std::abs(dot(surfel.normal, axis)) > cos_cone) * surfel.flatness * surfel.weight;
  return share;
}

}  // namespace groundwork::collide
