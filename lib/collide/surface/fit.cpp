#include "surface/fit.h"

#include "parallel.h"
#include "surface/probes.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// Lengths here are in voxels.

// Replaces each value by `update(vertex, old values)`.
template <typename Value, typename Update>
void update_all(std::vector<Value>& values, std::vector<Value>& spare, const Update& update) {
  spare.resize(values.size());
  parallel_each(values.size(), [&](std::size_t v) { spare[v] = update(v, values); });
  values.swap(spare);
}

// The blurred matter behind a vertex, from the field.
struct Body {
  float depth = 0;      // to where it ends
  float half_dark = 0;  // to where half of the light, or of its optical depth, is gone
  bool two_sided = false;
};

// How far a vertex should move inward, how much that is to be trusted, and how far it may.
struct Goal {
  float depth, trust, deepest;
};

class Fitter {
 public:
  Fitter(Mesh& mesh, const Rings& rings, const DensityField& field, float level, float splat_scale_m, float ledge_sink)
      : positions_(mesh.vertices),
        rings_(rings),
        field_(field),
        level_(level),
        voxel_m_(field.voxel_m()),
        most_of_radius_(std::clamp(kSinkRadii - kSinkRadiiPerSplatScale * (splat_scale_m / voxel_m_), kLeastSinkRadii,
                                   kMostSinkRadii)),
        ledge_sink_(ledge_sink) {}

  std::vector<Vec3> run(std::span<const Gaussian> gaussians) {
    find_normals(2);
    relax(kRelaxBeforeFit);
    const std::vector<Goal> goals = find_goals(gaussians);
    const std::vector<float> depths = agree_on_depths(goals);
    parallel_each(depths.size(), [&](std::size_t v) { positions_[v] -= normals_[v] * (depths[v] * voxel_m_); });
    // Sinking crowds the vertices at edges into folds.
    for (int round = 0; round < kFitRounds; ++round) relax(kRelaxAfterFit);
    find_normals(1);
    return std::move(normals_);
  }

 private:
  void find_normals(int smoothing_rounds) {
    normals_.resize(positions_.size());
    parallel_each(normals_.size(), [&](std::size_t v) { normals_[v] = rings_.area_normal(positions_, v); });
    for (int round = 1; round <= smoothing_rounds; ++round) {
      update_all(normals_, spare_, [&](std::size_t v, const std::vector<Vec3>& normals) {
        Vec3 sum = normals[v];
        for (const Rings::Edge& edge : rings_[v]) sum += normals[edge.from];
        return round < smoothing_rounds ? sum : dot(sum, sum) > 0 ? normalized(sum) : Vec3{0, 0, 1};
      });
    }
  }

  void relax(Relaxation by) {
    update_all(positions_, spare_, [&](std::size_t v, const std::vector<Vec3>& positions) {
      Vec3 pull;
      for (const Rings::Edge& edge : rings_[v]) pull += positions[edge.from] - positions[v];
      // A border stays where it is, or the overlap of two meshes would shrink.
      pull = pull * (rings_.on_border(v) ? 0 : 1.f / rings_[v].size());
      const float rise = dot(pull, normals_[v]);
      return positions[v] + pull * by.along + normals_[v] * (rise * ((rise > 0 ? by.outward : by.inward) - by.along));
    });
  }

  Body measure_body(std::size_t v) const {
    const Vec3 step = normals_[v] * -0.5f, start = positions_[v] / voxel_m_ + step * 0.5f + all_axes(0.5f);
    std::array<float, 2 * kDeepestBodyVoxels + 1> passed{};
    int steps = 0;
    float density = 0;
    for (bool inside = true; inside && steps < 2 * kDeepestBodyVoxels; ++steps) {
      density = field_.at(floor_int(start + step * static_cast<float>(steps)));
      passed[steps + 1] = passed[steps] + std::abs(density) / 2;
      inside = density >= level_ || steps < 2;
    }
    const float target = std::min(kHalfDarkDepth, passed[steps] / 2);
    int before = 0;
    while (before + 1 < steps && passed[before + 1] < target) ++before;
    const float within = (target - passed[before]) / std::max(passed[before + 1] - passed[before], 1e-9f);
    return {0.5f * steps - 0.5f, 0.5f * (before + within), !is_solid(density, level_)};
  }

  // Positive where the surface is convex.
  float curvature(std::size_t v) const {
    float turn = 0, span = 1e-20f;
    for (const Rings::Edge& edge : rings_[v]) {
      const Vec3 apart = positions_[edge.from] - positions_[v];
      turn += dot(normals_[edge.from] - normals_[v], apart);
      span += dot(apart, apart);
    }
    return voxel_m_ * turn / span;
  }

  // The unblurred Gaussians tell the depth exactly. Where a probe meets little, the field's estimate stands in.
  std::vector<Goal> find_goals(std::span<const Gaussian> gaussians) const {
    std::vector<Body> bodies(positions_.size());
    std::vector<Probe> probes(positions_.size());
    parallel_each(probes.size(), [&](std::size_t v) {
      const Body& body = bodies[v] = measure_body(v);
      probes[v] = {
          positions_[v] + normals_[v] * (kStandOffVoxels * voxel_m_), -normals_[v],
          (kStandOffVoxels + std::min(body.depth + kProbePastBodyVoxels, body.half_dark + kProbePastDarkVoxels)) *
              voxel_m_};
    });
    const std::vector<TransmittanceSample> samples =
        sample_transmittance(gaussians, probes, to_vec3(field_.bricks() * kBrickSide) * voxel_m_, kLeafSide * voxel_m_);
    std::vector<Goal> goals(probes.size());
    parallel_each(goals.size(), [&](std::size_t v) {
      const Body& body = bodies[v];
      const TransmittanceSample& found = samples[v];
      const float sure = std::min(1.f, found.opacity / kTrustedOpacity);
      const auto blend = [&](float estimate, float exact) { return estimate + (exact - estimate) * sure; };
      const float bend = curvature(v);
      float deepest = most_of_radius_ / std::max(bend, 1e-3f);
      if (normals_[v].z > kLedgeRise && bend > kLedgeCurvature)
        deepest *= std::lerp(body.two_sided ? kThinLedgeSink : kSolidLedgeSink, 1.f, ledge_sink_);
      if (body.two_sided) {
        const bool probed_through = body.depth - 1 < probes[v].length_m / voxel_m_ - kStandOffVoxels;
        const float middle =
            probed_through ? blend(body.depth / 2, found.middle_m / voxel_m_ - kStandOffVoxels) : body.depth / 2;
        deepest = std::min(deepest, middle - kHalfThinnestVoxels);
      }
      const float seen = std::min(found.depth_m / voxel_m_ - kStandOffVoxels, body.half_dark + kMostPastDarkVoxels);
      goals[v] = {std::min(blend(body.half_dark + kUsualPastDarkVoxels, seen), deepest), kLeastTrust + sure, deepest};
    });
    return goals;
  }

  // One probe is a noisy sample, so neighbours vote. Each offers the depth that would continue its own surface.
  std::vector<float> agree_on_depths(const std::vector<Goal>& goals) const {
    // The part of the votes that doesn't change from round to round.
    std::vector<float> depths(goals.size()), spare, rises(goals.size());
    parallel_each(goals.size(), [&](std::size_t v) {
      depths[v] = goals[v].depth;
      float sum = 0;
      for (const Rings::Edge& edge : rings_[v]) {
        const Vec3 between = normals_[v] + normals_[edge.from];
        sum += goals[edge.from].trust * dot(positions_[v] - positions_[edge.from], between) /
               std::max(0.5f, dot(between, normals_[v]));
      }
      rises[v] = sum / voxel_m_;
    });
    for (int round = 0; round < kFitRounds; ++round) {
      update_all(depths, spare, [&](std::size_t v, const std::vector<float>& old) {
        float sum = goals[v].trust * old[v] + rises[v], weight = goals[v].trust;
        for (const Rings::Edge& edge : rings_[v]) {
          sum += goals[edge.from].trust * old[edge.from];
          weight += goals[edge.from].trust;
        }
        return std::min(sum / weight, goals[v].deepest + kVoteLeewayVoxels);
      });
    }
    return depths;
  }

  std::vector<Vec3>& positions_;
  const Rings& rings_;
  const DensityField& field_;
  float level_, voxel_m_, most_of_radius_, ledge_sink_;
  std::vector<Vec3> normals_, spare_;
};

}  // namespace

std::vector<Vec3> fit_to_visible(Mesh& mesh, const Rings& rings, const DensityField& field, float level,
                                 std::span<const Gaussian> gaussians, float splat_scale_m, float ledge_sink) {
  return Fitter(mesh, rings, field, level, splat_scale_m, ledge_sink).run(gaussians);
}

}  // namespace groundwork::collide
