#include "polish.h"

#include <tbb/parallel_for.h>

#include "groundwork/convex/hull_builder.h"
#include "groundwork/mesh/closest.h"

namespace groundwork::shapes {
namespace {

constexpr int kRounds = 36;
constexpr float kLastStep = 2e-4f;
constexpr float kSamplesPerSolid = 400;
constexpr float kSeam = 2e-3f;       // faces this close to another solid are not outside
constexpr float kFarthestReach = 8;  // in distances from the nearest fixed solid
// Against 1 for the pull of the surface on a face.
constexpr float kCoverPull = 0.3f, kDeepCoverPull = 20, kSeamPull = 0.2f;

struct Pull {
  Vec3 sum;
  float weight = 0;
};

// A sample that no solid covers.
struct Gap {
  std::size_t solid = ~std::size_t{0};
  Solid::Nearest nearest;
};

// `likely` is the movable solid that was nearest last time.
Gap gap_at(Vec3 point, std::span<const Solid> solids, std::size_t movable, const SolidIndex& index,
           std::size_t& likely) {
  if (solids[likely].height(point) <= 0 || index.covers(point, 0)) return {};
  float from_fixed = kInfinity;
  Gap gap{likely, solids[likely].nearest(point)};
  for (const std::uint32_t i : index.near(point)) {
    if (i == likely || solids[i].height(point, gap.nearest.distance) >= gap.nearest.distance) continue;
    const Solid::Nearest nearest = solids[i].nearest(point);
    if (i >= movable) from_fixed = std::min(from_fixed, nearest.distance);
    if (i < movable && nearest.distance < gap.nearest.distance) gap = {i, nearest};
  }
  likely = gap.solid;
  // A hull closes the crack beside a fixed solid, but does not reach for what that one nearly holds.
  return gap.nearest.distance < kFarthestReach * from_fixed ? gap : Gap{};
}

class Pulls {
 public:
  explicit Pulls(const Solid& solid) : solid_(solid), pulls_(solid.mesh().vertices.size()) {}

  void add(std::size_t triangle, Vec3 weights, Vec3 direction, float strength) {
    for (int corner = 0; corner < 3; ++corner) {
      Pull& pull = pulls_[solid_.mesh().triangles[triangle][corner]];
      pull = {pull.sum + direction * (strength * weights[corner]), pull.weight + strength * weights[corner]};
    }
  }

  void add_surface(const SolidIndex& index, const Clearance& clearance, float step, bool is_closed) {
    const Mesh& mesh = solid_.mesh();
    const auto most_area = static_cast<float>(surface_area(mesh)) / kSamplesPerSolid;
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
      const Vec3 a = mesh.vertices[mesh.triangles[t][0]], b = mesh.vertices[mesh.triangles[t][1]],
                 c = mesh.vertices[mesh.triangles[t][2]], normal = solid_.normal(t);
      sample_evenly(a, b, c, most_area, [&](Vec3 point, float area) {
        const auto [distance, gradient] = clearance.read(point);
        const Vec3 weights = weights_on_plane(point, a, b, c);
        if (!index.covers(point + normal * kSeam, 0, &solid_)) {
          // Inside a closed solid, an outer face is the side of a crack or a void, and so always moves out.
          const float slope = distance > 0 ? dot(normal, gradient)
                              : is_closed  ? 1
                                           : std::max(0.f, dot(normal, gradient));
          add(t, weights, normal * (-slope * std::clamp(distance / step, -1.f, 1.f)), area);
        } else if (distance < -kSeam && !index.covers(point, -kSeam / 2, &solid_)) {
          add(t, weights, normal, kSeamPull * area);
        }
      });
    }
  }

  std::vector<Vec3> moved(float step) const {
    std::vector<Vec3> vertices = solid_.mesh().vertices;
    for (std::size_t v = 0; v < vertices.size(); ++v) {
      if (pulls_[v].weight > 0) vertices[v] += pulls_[v].sum * (step / pulls_[v].weight);
    }
    return vertices;
  }

 private:
  const Solid& solid_;
  std::vector<Pull> pulls_;
};

}  // namespace

void polish(std::vector<Solid>& solids, std::size_t movable, std::span<const SurfaceSample> samples,
            const Clearance& clearance, const PolishGoal& goal) {
  std::vector<std::size_t> likely(samples.size());
  std::vector<Gap> gaps(samples.size());
  for (int round = 0; round < kRounds && movable > 0; ++round) {
    const float step =
        goal.first_step * std::pow(kLastStep / goal.first_step, std::pow(static_cast<float>(round) / kRounds, 2.f));
    const SolidIndex index(solids, 6 * goal.first_step);
    tbb::parallel_for(std::size_t{0}, samples.size(),
                      [&](std::size_t i) { gaps[i] = gap_at(samples[i].point, solids, movable, index, likely[i]); });
    const Groups gaps_of(movable, [&](const auto& add) {
      for (std::uint32_t i = 0; i < gaps.size(); ++i) {
        if (gaps[i].solid < movable && gaps[i].nearest.distance < kInfinity) add(gaps[i].solid, i);
      }
    });
    std::vector<Solid> next = solids;
    tbb::parallel_for(std::size_t{0}, movable, [&](std::size_t s) {
      Pulls pulls(solids[s]);
      pulls.add_surface(index, clearance, step, goal.is_closed);
      std::optional<std::uint32_t> widest;
      for (const std::uint32_t i : gaps_of[s]) {
        const auto& [distance, triangle, weights] = gaps[i].nearest;
        const auto [a, b, c] = solids[s].mesh().triangles[triangle];
        const std::vector<Vec3>& at = solids[s].mesh().vertices;
        const Vec3 away = samples[i].point - (at[a] * weights.x + at[b] * weights.y + at[c] * weights.z);
        const float depth = std::max(0.f, (distance / goal.deepest_sinks[i] - 0.75f) * 4);
        pulls.add(triangle, weights, away / std::max(distance, step),
                  samples[i].area * (kCoverPull + kDeepCoverPull * depth * depth));
        if (!widest || distance > gaps[*widest].nearest.distance) widest = i;
      }
      const bool is_far_short = widest && gaps[*widest].nearest.distance > 2 * goal.deepest_sinks[*widest];
      Mesh hull{pulls.moved(is_far_short ? std::max(step, gaps[*widest].nearest.distance / 4) : step), {}};
      if (widest && hull.vertices.size() < goal.max_vertices && gaps[*widest].nearest.distance > kSeam)
        hull.vertices.push_back(samples[*widest].point);
      hull.vertices.insert(hull.vertices.end(), goal.pinned[s].begin(), goal.pinned[s].end());
      thread_local HullBuilder builder;
      hull.triangles = builder.build(hull.vertices, kLastStep / 2, goal.max_vertices);
      remove_unused_vertices(hull);
      if (!hull.triangles.empty()) next[s] = Solid(std::move(hull));
    });
    solids = std::move(next);
  }
}

}  // namespace groundwork::shapes
