#include "errors.h"

#include <tbb/parallel_for.h>

#include "polytope.h"

namespace groundwork::shapes {

void measure_errors(FittedShapes& fitted, const SignedDistanceField& sdf, std::span<const SurfaceSample> samples) {
  constexpr double kSamples = 30'000;
  std::vector<Polytope> polytopes;
  double total_area = 0;
  for (const Shape& shape : fitted.shapes)
    total_area += surface_area(polytopes.emplace_back(mesh_of(shape.geometry, kNoHullLimits)).mesh());

  const PolytopeIndex index(polytopes, 0);

  struct Tally {
    double area = 0, volume = 0;
    float worst = 0;
  };
  std::vector<Tally> tallies(polytopes.size());
  tbb::parallel_for(std::size_t{0}, polytopes.size(), [&](std::size_t i) {
    const Mesh& mesh = polytopes[i].mesh();
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
      sample_evenly(corners_of(mesh, t), static_cast<float>(total_area / kSamples), [&](Vec3 point, float area) {
        if (index.covers(point + polytopes[i].normal(t) * (sdf.cell() / 2), 0, &polytopes[i])) return;
        const float bulge = std::max(0.f, sdf.at_least(point)), weight = sdf.weight(point);
        tallies[i] = {tallies[i].area + area * weight, tallies[i].volume + bulge * area * weight,
                      std::max(tallies[i].worst, bulge * weight)};
      });
    }
  });
  Tally all;
  for (const Tally& tally : tallies)
    all = {all.area + tally.area, all.volume + tally.volume, std::max(all.worst, tally.worst)};
  for (const SurfaceSample& sample : samples) {
    float gap = kInfinity;
    for (std::size_t i = 0; i < polytopes.size() && gap > all.worst; ++i)
      gap = std::min(gap, polytopes[i].height(sample.point, gap));
    all.worst = std::max(all.worst, gap * sdf.weight(sample.point));
  }
  fitted.mean_error_m = all.area > 0 ? static_cast<float>(all.volume / all.area) : 0;
  fitted.worst_error_m = all.worst;
}

}  // namespace groundwork::shapes
