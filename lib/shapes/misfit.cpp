#include "misfit.h"

#include "groundwork/convex/hull_builder.h"
#include "primitives.h"
#include "sampling.h"

namespace groundwork::shapes {
namespace {

constexpr std::array kSamplesByCare{70.f, 150.f, 600.f};
constexpr float kMeanShortfallShare = 0.25f;  // of the worst
// Without a price on the air inside it, one hull would be the best fit for a pot.
constexpr float kFilledAirCost = 25;
constexpr std::array kInnerShares{0.55f, 0.94f,
                                  0.79f};  // of the way from the centre: each stands for a third of the volume

Misfit misfit_of_faces(std::span<const Vec3> points, std::span<const Triangle> triangles, float shortfall,
                       const SignedDistanceField& sdf, Care care) {
  thread_local std::vector<float> areas;
  areas.clear();
  float total_area = 0;
  Vec3 moment;
  for (const auto [a, b, c] : triangles) {
    total_area += areas.emplace_back(length(cross(points[b] - points[a], points[c] - points[a])) / 2);
    moment += (points[a] + points[b] + points[c]) * areas.back();
  }
  if (!(total_area > 0)) return {};
  const Vec3 centre = moment / (3 * total_area);
  std::size_t turn = 0;
  Misfit misfit{kMeanShortfallShare * shortfall * total_area * sdf.weight(centre), 0, shortfall, total_area};
  for (const Passage& passage : sdf.passages()) {
    if (!passage.is_blocked_by(points, triangles)) continue;
    misfit.cost += kFilledAirCost * passage.radius * passage.radius * passage.radius;
    misfit.worst_bulge = kInfinity;
  }
  const float most_area = total_area / kSamplesByCare[static_cast<int>(care)];
  const auto check_worst = [&](Vec3 point, float distance) {
    if (distance > misfit.worst_bulge)
      misfit.worst_bulge = std::max(misfit.worst_bulge, sdf.at_least(point) * sdf.weight(point));
  };
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const auto [a, b, c] = triangles[i];
    if (care != Care::kQuick) check_worst(points[a], sdf.weighted(points[a]));
    if (areas[i] == 0) continue;
    const float volume_per_area =
        dot(points[a] - centre, cross(points[b] - points[a], points[c] - points[a])) / (6 * areas[i]);
    sample_evenly(points[a], points[b], points[c], areas[i], most_area, [&](Vec3 point, float area) {
      const Vec3 inner = centre + (point - centre) * kInnerShares[turn++ % kInnerShares.size()];
      const float distance = sdf.weighted(point), inner_distance = sdf.weighted(inner);
      misfit.cost +=
          (std::max(distance, 0.f) + kFilledAirCost * volume_per_area * std::max(inner_distance, 0.f)) * area;
      if (care != Care::kQuick) check_worst(point, distance), check_worst(inner, inner_distance);
    });
  }
  return misfit;
}

}  // namespace

Misfit misfit_of_hull(std::span<const Vec3> points, std::size_t max_vertices, float slack,
                      const SignedDistanceField& sdf, Care care) {
  thread_local HullBuilder builder;
  if (const std::vector<Triangle>& triangles = builder.build(points, slack, max_vertices); !triangles.empty())
    return misfit_of_faces(points, triangles, builder.shortfall(), sdf, care);
  if (points.size() < 3) return {};
  // Flat points can still bridge a gap: a low pyramid stands for them.
  std::vector<Vec3> raised(points.begin(), points.end());
  raised.push_back(points[0] + principal_axes(points)[2] * (sdf.cell() / 100));
  const std::vector<Triangle>& triangles = builder.build(raised, slack, max_vertices);
  return misfit_of_faces(raised, triangles, builder.shortfall(), sdf, care);
}

Misfit misfit_of(const ShapeGeometry& shape, const SignedDistanceField& sdf) {
  const Mesh mesh = mesh_of(shape, kNoHullLimits);
  return misfit_of_faces(mesh.vertices, mesh.triangles, 0, sdf, Care::kThorough);
}

std::optional<ShapeGeometry> primitive_within(float tolerance, std::span<const Vec3> points, float thickness,
                                              const SignedDistanceField& sdf) {
  std::optional<ShapeGeometry> best;
  float least = kInfinity;
  for (const ShapeGeometry& shape : std::array<ShapeGeometry, 3>{
           smallest_sphere(points, thickness), smallest_box(points, thickness), smallest_capsule(points, thickness)}) {
    // Where they fit alike, the simpler one stays.
    const Misfit misfit = misfit_of(shape, sdf);
    // A cap on a flat end would poke through a table's top, however thin the leg.
    const auto* capsule = std::get_if<CapsuleShape>(&shape);
    const float allowed = capsule != nullptr ? std::clamp(0.4f * capsule->radius, tolerance / 4, tolerance) : tolerance;
    if (misfit.worst_bulge <= allowed && misfit.cost < 0.7f * least - 1e-5f * sdf.cell())
      least = misfit.cost, best = shape;
  }
  return best;
}

}  // namespace groundwork::shapes
