#include "analyse/surfels.h"

#include <span>

#include "groundwork/core/components.h"
#include "groundwork/core/random.h"
#include "groundwork/geometry/plane_fit.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

struct Sample {
  Vec3 mean;
  std::uint32_t splat;
};

std::vector<Sample> sample_foreground(const Splats& splats) {
  std::vector<Sample> samples;
  const std::size_t stride = splats.size() / kAnalysedSplats + 1;
  Random random(1);
  for (std::size_t first = 0; first < splats.size(); first += stride) {
    const auto i = static_cast<std::uint32_t>(std::min(first + random.below(stride), splats.size() - 1));
    if (splats.opacities[i] > 0) samples.push_back({splats.means[i], i});
  }
  const auto sample_quantile = [&](float share, const auto& value_of) {
    std::vector<float> values;
    for (std::size_t i = 0; i < samples.size(); i += samples.size() / 10'000 + 1)
      values.push_back(value_of(samples[i]));
    return quantile(std::move(values), share);
  };
  Vec3 middle;
  for (int axis = 0; axis < 3; ++axis) middle[axis] = sample_quantile(0.5f, [&](Sample s) { return s.mean[axis]; });
  const auto distance_of = [&](Sample s) { return length(s.mean - middle); };
  const auto size_of = [&](Sample s) { return largest(splats.sigmas[s.splat]); };
  const auto opacity_of = [&](Sample s) { return splats.opacities[s.splat]; };
  const float farthest = kForegroundRadii * sample_quantile(kForegroundShare, distance_of),
              biggest = kLargestSurfelMedians * sample_quantile(0.5f, size_of);
  const float faintest = kFaintestSurfelMedians * sample_quantile(0.5f, opacity_of);
  std::erase_if(samples, [&](Sample s) {
    return !(distance_of(s) <= farthest) || size_of(s) > biggest || opacity_of(s) < faintest;
  });
  return samples;
}

// 0 for what is that round, as thickness over width, and 1 for what is a third as thick.
float flatness(float thickness, float round) { return 1.5f - 1.5f / round * thickness; }

struct Sheet {
  Vec3 normal;
  float flatness = -kInfinity;
};

void add_surfels(const Splats& splats, std::span<const Sample> group, const Sheet& sheet,
                 std::vector<Surfel>& surfels) {
  for (const Sample& sample : group) {
    const Vec3 sigma = splats.sigmas[sample.splat];
    std::array<int, 3> order{0, 1, 2};
    for (const int i : {0, 1, 0}) {
      if (sigma[order[i + 1]] < sigma[order[i]]) std::swap(order[i], order[i + 1]);
    }
    const float own_flatness = flatness(sigma[order[0]] / sigma[order[1]], kRoundSplat);
    const Vec3 dc = splats.dc.empty() ? Vec3{} : splats.dc[sample.splat];
    const Surfel surfel{
        .centre = sample.mean,
        .normal = own_flatness > sheet.flatness ? rotated_axes(splats.rotations[sample.splat])[order[0]] : sheet.normal,
        .flatness = std::clamp(std::max(own_flatness, sheet.flatness), 0.f, 1.f),
        .weight = std::min(1.f, splats.opacities[sample.splat]) * sigma[order[1]] * sigma[order[2]],
        .brightness = std::clamp(0.5f + kShDegree0 * (dc.x + dc.y + dc.z) / 3, 0.f, 1.f)};
    if (std::isnormal(surfel.weight) && std::isfinite(surfel.flatness) && is_finite(surfel.normal))
      surfels.push_back(surfel);
  }
}

// Halves the group across its longest way, whatever the frame, until it is small. A fuzzy wall is flat only when much
// of it is seen at once, so each splat gets the flattest of the small groups that it was in.
void split(const Splats& splats, std::span<Sample> group, Sheet sheet, std::vector<Surfel>& surfels) {
  if (group.empty()) return;
  PlaneFit points;
  for (std::size_t i = 0; i < group.size(); i += group.size() / kMostSurfelNeighbours + 1) points.add(group[i].mean);
  const FittedPlane plane = points.plane();
  const float flat =
      plane.variances.y > 0 ? flatness(std::sqrt(plane.variances.z / plane.variances.y), kRoundGroup) : 0;
  if (group.size() <= kMostSurfelNeighbours && flat > sheet.flatness) sheet = {plane.normal, flat};
  if (group.size() <= kSurfelNeighbours) return add_surfels(splats, group, sheet, surfels);
  const std::size_t half = group.size() / 2;
  const Vec3 along = is_finite(plane.longest) ? plane.longest : Vec3{1, 0, 0};
  std::nth_element(group.begin(), group.begin() + half, group.end(),
                   [&](const Sample& a, const Sample& b) { return dot(a.mean, along) < dot(b.mean, along); });
  constexpr std::size_t kSmallestTask = 1000;
  if (half < kSmallestTask) {
    split(splats, group.first(half), sheet, surfels);
    return split(splats, group.subspan(half), sheet, surfels);
  }
  std::vector<Surfel> later;
  side_by_side([&] { split(splats, group.first(half), sheet, surfels); },
               [&] { split(splats, group.subspan(half), sheet, later); });
  surfels.insert(surfels.end(), later.begin(), later.end());
}

}  // namespace

std::vector<Surfel> find_surfels(const Splats& splats) {
  std::vector<Sample> samples = sample_foreground(splats);
  std::vector<Surfel> surfels;
  split(splats, samples, {}, surfels);

  std::vector<float> weights(surfels.size());
  for (std::size_t i = 0; i < surfels.size(); ++i) weights[i] = surfels[i].weight;
  const float heaviest = quantile(std::move(weights), kHeaviestSurfelQuantile);
  double total = 0;
  for (Surfel& surfel : surfels) total += surfel.weight = std::min(surfel.weight, heaviest);
  for (Surfel& surfel : surfels) surfel.weight /= total;
  return surfels;
}

}  // namespace groundwork::collide
