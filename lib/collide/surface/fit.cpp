#include "surface/fit.h"

#include "parallel.h"
#include "surface/bodies.h"
#include "surface/rims.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// Replaces each value by `update(vertex, old values)`.
template <typename Value, typename Update>
void update_all(std::vector<Value>& values, std::vector<Value>& spare, const Update& update) {
  spare.resize(values.size());
  parallel_each(values.size(), [&](std::size_t v) { spare[v] = update(v, values); });
  values.swap(spare);
}

// How far a vertex should move inward, how much that is to be trusted, and how far it may.
struct Goal {
  float depth_m, trust, deepest_m, spread_m;
};

class Fitter {
 public:
  Fitter(MarchedMesh& marched, const Rings& rings, const GradedField& field, float level, float splat_scale_m)
      : positions_(marched.mesh.vertices),
        edges_(marched.edges),
        rings_(rings),
        field_(field),
        level_(level),
        splat_scale_m_(splat_scale_m) {}

  Fitted run(std::span<const Gaussians> by_grade) {
    find_normals();
    relax(kRelaxBeforeFit);
    std::vector<Goal> goals(positions_.size());
    for (int grade = 0; grade < field_.grades(); ++grade) find_goals(grade, by_grade[grade], goals);
    const std::vector<float> depths_m = agree_on_depths(goals);
    parallel_each(depths_m.size(), [&](std::size_t v) { positions_[v] -= normals_[v] * depths_m[v]; });
    relax(kRelaxAfterFit);  // sinking crowds the vertices at edges into folds
    std::vector<std::uint8_t> on_rim = rims_.restore(positions_);
    find_normals();
    return {std::move(normals_), agree_on_spreads(goals, depths_m), std::move(on_rim)};
  }

 private:
  void find_normals() {
    normals_.resize(positions_.size());
    parallel_each(normals_.size(), [&](std::size_t v) { normals_[v] = rings_.area_normal(positions_, v); });
    update_all(normals_, spare_, [&](std::size_t v, const std::vector<Vec3>& normals) {
      Vec3 sum = normals[v];
      for (const Rings::Edge& edge : rings_[v]) sum += normals[edge.from];
      return dot(sum, sum) > 0 ? normalized(sum) : Vec3{0, 0, 1};
    });
  }

  void relax(Relaxation by) {
    update_all(positions_, spare_, [&](std::size_t v, const std::vector<Vec3>& positions) {
      Vec3 pull;
      for (const Rings::Edge& edge : rings_[v]) pull += positions[edge.from] - positions[v];
      // A border stays where it is, or the surface would shrink.
      pull = pull * (rings_.on_border(v) ? 0 : 1.f / rings_[v].size());
      const float rise = dot(pull, normals_[v]), outward = (rise + std::abs(rise)) / 2;
      const float across = rise * (by.inward - by.along) + outward * (by.outward - by.inward);
      return positions[v] + pull * by.along + normals_[v] * across;
    });
  }

  // Per metre, and positive where the surface is convex.
  float curvature(std::size_t v) const {
    float turn = 0, span = 1e-20f;
    for (const Rings::Edge& edge : rings_[v]) {
      const Vec3 apart = positions_[edge.from] - positions_[v];
      turn += dot(normals_[edge.from] - normals_[v], apart);
      span += dot(apart, apart);
    }
    return turn / span;
  }

  // The unblurred Gaussians tell the depth exactly. Where a probe meets little, the field's estimate stands in.
  void find_goals(int grade, std::span<const Gaussian> gaussians, std::vector<Goal>& goals) {
    const DensityField& field = field_[grade];
    const float voxel_m = field.voxel_m();
    const auto first_of = [&](int wanted) -> std::size_t {
      return std::partition_point(edges_.begin(), edges_.end(), [&](LatticeEdge e) { return e.grade < wanted; }) -
             edges_.begin();
    };
    const std::size_t first = first_of(grade), count = first_of(grade + 1) - first;
    if (count == 0) return;
    const std::vector<Body> bodies = measure_bodies(field, level_, std::span(positions_).subspan(first, count),
                                                    std::span(normals_).subspan(first, count));
    std::vector<Probe> probes(count);
    parallel_each(count, [&](std::size_t i) {
      const std::size_t v = first + i;
      const Body& body = bodies[i];
      probes[i] = {
          positions_[v] + normals_[v] * (kStandOffVoxels * voxel_m), -normals_[v],
          (kStandOffVoxels + std::min(body.depth + kProbePastBodyVoxels, body.half_dark + kProbePastDarkVoxels)) *
              voxel_m};
    });
    if (grade == 0) rims_.find(positions_, normals_, rings_, count, voxel_m, probes);
    const std::vector<TransmittanceSample> samples =
        sample_transmittance(gaussians, probes, to_vec3(field.bricks() * kBrickSide) * voxel_m, kLeafSide * voxel_m);
    if (grade == 0) rims_.measure(std::span(probes).subspan(count), std::span(samples).subspan(count));
    const float most_of_radius =
        std::clamp(kSinkRadii - kSinkRadiiPerSplatScale * splat_scale_m_ / voxel_m, kLeastSinkRadii, kMostSinkRadii);
    parallel_each(count, [&](std::size_t i) {
      const std::size_t v = first + i;
      const Body& body = bodies[i];
      const TransmittanceSample& found = samples[i];
      const float sure = std::min(1.f, found.opacity / kTrustedOpacity);
      const auto blend = [&](float estimate, float exact) { return estimate + (exact - estimate) * sure; };
      const float bend = voxel_m * curvature(v);
      float deepest = most_of_radius / std::max(bend, 1e-3f);
      if (body.two_sided) {
        const bool probed_through = body.depth - 1 < probes[i].length_m / voxel_m - kStandOffVoxels;
        const float middle =
            probed_through ? blend(body.depth / 2, found.middle_m / voxel_m - kStandOffVoxels) : body.depth / 2;
        // A level sheet gets all its thickness below, since its top is stood on.
        deepest = std::min(deepest, middle - kHalfThinnestVoxels * (1 - normals_[v].z));
      }
      const float seen = std::min(found.depth_m / voxel_m - kStandOffVoxels, body.half_dark + kMostPastDarkVoxels);
      goals[v] = {std::min(blend(body.half_dark + kUsualPastDarkVoxels, seen), deepest) * voxel_m, kLeastTrust + sure,
                  (deepest + kVoteLeewayVoxels) * voxel_m, found.spread_m};
    });
  }

  // One probe is a noisy sample, so neighbours vote. Each offers the depth that would continue its own surface.
  std::vector<float> agree_on_depths(const std::vector<Goal>& goals) const {
    std::vector<float> depths(goals.size());
    parallel_each(goals.size(), [&](std::size_t v) {
      float sum = goals[v].trust * goals[v].depth_m, weight = goals[v].trust;
      for (const Rings::Edge& edge : rings_[v]) {
        const Goal& other = goals[edge.from];
        const Vec3 between = normals_[v] + normals_[edge.from];
        const float rise_m =
            dot(positions_[v] - positions_[edge.from], between) / std::max(0.5f, dot(between, normals_[v]));
        sum += other.trust * (other.depth_m + rise_m);
        weight += other.trust;
      }
      depths[v] = std::min(sum / weight, goals[v].deepest_m);
    });
    return depths;
  }

  // Each leaf of a bush is crisp, but it lies at another depth than the one beside it.
  std::vector<float> agree_on_spreads(const std::vector<Goal>& goals, const std::vector<float>& depths_m) const {
    std::vector<float> spreads_m(goals.size()), spare;
    parallel_each(goals.size(), [&](std::size_t v) {
      spreads_m[v] = std::max(goals[v].spread_m, kSpreadPerDissent * std::abs(goals[v].depth_m - depths_m[v]));
    });
    for (int round = 0; round < kSpreadRounds; ++round) {
      update_all(spreads_m, spare, [&](std::size_t v, const std::vector<float>& old) {
        float sum_m = old[v];
        for (const Rings::Edge& edge : rings_[v]) sum_m += old[edge.from];
        return sum_m / (rings_[v].size() + 1.f);
      });
    }
    return spreads_m;
  }

  Rims rims_;
  std::vector<Vec3>& positions_;
  const std::vector<LatticeEdge>& edges_;  // in the order of their grades
  const Rings& rings_;
  const GradedField& field_;
  float level_, splat_scale_m_;
  std::vector<Vec3> normals_, spare_;
};

}  // namespace

Fitted fit_to_visible(MarchedMesh& marched, const Rings& rings, const GradedField& field, float level,
                      std::span<const Gaussians> by_grade, float splat_scale_m) {
  return Fitter(marched, rings, field, level, splat_scale_m).run(by_grade);
}

}  // namespace groundwork::collide
