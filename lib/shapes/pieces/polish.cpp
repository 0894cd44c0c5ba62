#include "polish.h"

#include <tbb/parallel_for.h>

#include "groundwork/convex/hull_builder.h"
#include "groundwork/mesh/closest.h"

namespace groundwork::shapes {
namespace {

constexpr int kRounds = 36;
constexpr float kLastStep = 2e-4f;
constexpr float kSamplesPerSolid = 400;
constexpr float kSeam = 2e-3f;       // faces this close to another polytope are not outside
constexpr float kFarthestReach = 8;  // in distances from the nearest fixed polytope
// Against 1 for the pull of the surface on a face.
constexpr float kCoverPull = 0.3f, kDeepCoverPull = 20, kSeamPull = 0.2f;

struct Pull {
  Vec3 sum;
  float weight = 0;
};

// A sample that no polytope covers.
struct Gap {
  std::size_t polytope = ~std::size_t{0};
  Polytope::Nearest nearest;
};

// `likely` is the movable polytope that was nearest last time.
Gap gap_at(Vec3 point, std::span<const Polytope> polytopes, std::size_t movable, const PolytopeIndex& index,
           std::size_t& likely) {
  if (polytopes[likely].height(point) <= 0 || index.covers(point, 0)) return {};
  float from_fixed = kInfinity;
  Gap gap{likely, polytopes[likely].nearest(point)};
  for (const std::uint32_t i : index.near(point)) {
    if (i == likely || polytopes[i].height(point, gap.nearest.distance) >= gap.nearest.distance) continue;
    const Polytope::Nearest nearest = polytopes[i].nearest(point);
    if (i >= movable) from_fixed = std::min(from_fixed, nearest.distance);
    if (i < movable && nearest.distance < gap.nearest.distance) gap = {i, nearest};
  }
  likely = gap.polytope;
  // A hull closes the crack beside a fixed polytope, but does not reach for what that one nearly holds.
  return gap.nearest.distance < kFarthestReach * from_fixed ? gap : Gap{};
}

class Pulls {
 public:
  explicit Pulls(const Polytope& polytope) : polytope_(polytope), pulls_(polytope.mesh().vertices.size()) {}

  void add(std::size_t triangle, Vec3 weights, Vec3 direction, float strength) {
    for (int corner = 0; corner < 3; ++corner) {
      Pull& pull = pulls_[polytope_.mesh().triangles[triangle][corner]];
      pull = {pull.sum + direction * (strength * weights[corner]), pull.weight + strength * weights[corner]};
    }
  }

  void add_surface(const PolytopeIndex& index, const SignedDistanceField& sdf, float step, bool is_closed) {
    const Mesh& mesh = polytope_.mesh();
    const auto most_area = static_cast<float>(surface_area(mesh)) / kSamplesPerSolid;
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
      const Corners corners = corners_of(mesh, t);
      const Vec3 normal = polytope_.normal(t);
      sample_evenly(corners, most_area, [&](Vec3 point, float area) {
        const auto [distance, gradient] = sdf.read(point);
        const Vec3 weights = weights_on_plane(point, corners[0], corners[1], corners[2]);
        if (!index.covers(point + normal * kSeam, 0, &polytope_)) {
          // Inside a closed solid, an outer face is the side of a crack or a void, and so always moves out.
          const float slope = distance > 0 ? dot(normal, gradient)
                              : is_closed  ? 1
                                           : std::max(0.f, dot(normal, gradient));
          add(t, weights, normal * (-slope * std::clamp(distance / step, -1.f, 1.f)), area);
        } else if (distance < -kSeam && !index.covers(point, -kSeam / 2, &polytope_)) {
          add(t, weights, normal, kSeamPull * area);
        }
      });
    }
  }

  std::vector<Vec3> moved(float step) const {
    std::vector<Vec3> vertices = polytope_.mesh().vertices;
    for (std::size_t v = 0; v < vertices.size(); ++v) {
      if (pulls_[v].weight > 0) vertices[v] += pulls_[v].sum * (step / pulls_[v].weight);
    }
    return vertices;
  }

 private:
  const Polytope& polytope_;
  std::vector<Pull> pulls_;
};

}  // namespace

void polish(std::vector<Polytope>& polytopes, std::size_t movable, std::span<const SurfaceSample> samples,
            const SignedDistanceField& sdf, const PolishGoal& goal) {
  std::vector<std::size_t> likely(samples.size());
  std::vector<Gap> gaps(samples.size());
  for (int round = 0; round < kRounds && movable > 0; ++round) {
    const float step =
        goal.first_step * std::pow(kLastStep / goal.first_step, std::pow(static_cast<float>(round) / kRounds, 2.f));
    const PolytopeIndex index(polytopes, 6 * goal.first_step);
    tbb::parallel_for(std::size_t{0}, samples.size(),
                      [&](std::size_t i) { gaps[i] = gap_at(samples[i].point, polytopes, movable, index, likely[i]); });
    const Groups gaps_of(movable, [&](const auto& add) {
      for (std::uint32_t i = 0; i < gaps.size(); ++i) {
        if (gaps[i].polytope < movable && gaps[i].nearest.distance < kInfinity) add(gaps[i].polytope, i);
      }
    });
    std::vector<Polytope> next = polytopes;
    tbb::parallel_for(std::size_t{0}, movable, [&](std::size_t s) {
      Pulls pulls(polytopes[s]);
      pulls.add_surface(index, sdf, step, goal.is_closed);
      std::optional<std::uint32_t> widest;
      for (const std::uint32_t i : gaps_of[s]) {
        const auto& [distance, triangle, weights] = gaps[i].nearest;
        const auto [a, b, c] = corners_of(polytopes[s].mesh(), triangle);
        const Vec3 away = samples[i].point - (a * weights.x + b * weights.y + c * weights.z);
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
      if (!hull.triangles.empty()) next[s] = Polytope(std::move(hull));
    });
    polytopes = std::move(next);
  }
}

}  // namespace groundwork::shapes
