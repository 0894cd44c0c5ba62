#include "simplify/collapse.h"

#include <utility>

#include "simplify/collapse_candidates.h"

namespace groundwork::collide {
namespace {

using Wing = Fans::Wing;

class Collapser {
 public:
  Collapser(Simplifiable& surface, std::span<const Plane> planes, const std::vector<bool>& locked)
      : surface_(surface), planes_(planes), fans_(surface.mesh), vertices_(surface.quadrics.size()) {
    for (std::uint32_t v = 0; v < vertices_.size(); ++v) {
      vertices_[v].locked = locked[v] || surface.quadrics[v].pin != 0;
      if (!vertices_[v].locked) active_.push_back(v);
    }
  }

  void run(CostRange costs, std::size_t fewest_triangles) {
    for (float allowed = costs.first;; allowed = std::min(costs.last, allowed * kSweepCostRise)) {
      const bool last = allowed >= costs.last;
      // A sweep that still achieves much is repeated, so that cheap edges go before dear ones.
      for (std::size_t done = 0; (done = sweep(allowed, fewest_triangles)) > active_.size() / (last ? 500 : 6);) {
      }
      if (last || fans_.triangle_count() <= fewest_triangles) break;
    }
  }

 private:
  struct Vertex {
    float cheapest = 0;           // no edge of it was worth trying below this cost, when last looked at
    std::uint16_t merged_in = 0;  // the sweep
    bool locked = false;
  };

  std::size_t sweep(float allowed, std::size_t fewest_triangles) {
    ++sweep_;
    std::size_t done = 0;
    for (const std::uint32_t v : active_) {
      if (fans_.triangle_count() <= fewest_triangles) break;
      const Vertex& vertex = vertices_[v];
      if (vertex.cheapest <= allowed && fans_.is_used(v) && vertex.merged_in != sweep_)
        done += merge_a_neighbour(v, allowed);
    }
    std::erase_if(active_, [&](std::uint32_t v) { return !fans_.is_used(v); });
    return done;
  }

  bool merge_a_neighbour(std::uint32_t v, float allowed) {
    wings_ = fans_.at(v, room_);
    if (others_.size() < wings_.size() + kCandidateLanes) {
      others_.resize(wings_.size() + kCandidateLanes);
      candidates_.resize(others_.size());
    }
    std::size_t count = 0;
    bool must_wait = false;  // a neighbour's turn comes in the next sweep, which keeps triangles even in size
    for (const Wing& wing : wings_) {
      const Vertex& other = vertices_[wing.next];
      must_wait |= other.merged_in == sweep_;
      others_[count] = wing.next;
      count += !other.locked & (other.merged_in != sweep_);
    }
    plan_collapses(surface_.mesh.vertices.data(), surface_.quadrics.data(), v, {others_.data(), count},
                   candidates_.data());
    for (std::size_t i = 0; i < count && !planes_.empty(); ++i) keep_on_planes(v, others_[i], candidates_[i]);
    float cheapest = must_wait ? 0 : kInfinity;
    for (std::size_t i = 0; i < count; ++i)
      cheapest = std::min(cheapest, candidates_[i].cost <= allowed ? allowed * 1.01f : candidates_[i].cost);
    while (count > 0) {
      std::size_t best = 0;
      float least = kInfinity;
      for (std::size_t i = 0; i < count; ++i) {
        best = candidates_[i].cost < least ? i : best;
        least = std::min(least, candidates_[i].cost);
      }
      if (least > allowed) break;
      if (try_collapse(v, others_[best], candidates_[best].position)) return true;
      candidates_[best].cost = kInfinity;
    }
    vertices_[v].cheapest = cheapest;
    return false;
  }

  void keep_on_planes(std::uint32_t v, std::uint32_t w, CollapseCandidate& candidate) const {
    const std::optional<PlaneSet> set = joined(surface_.on_planes[v], surface_.on_planes[w]);
    if (set && set->count == 0) return;
    candidate.cost = kInfinity;
    if (!set) return;
    const Vec3 here = surface_.mesh.vertices[v], there = surface_.mesh.vertices[w], middle = (here + there) / 2;
    VertexQuadric joint = surface_.quadrics[v], other = surface_.quadrics[w];
    joint.move_by(middle - here);
    other.move_by(middle - there);
    joint.merge(other);
    const std::optional<Vec3> offset = least_on(*set, planes_, middle, joint);
    const float length_m = length(there - here);
    if (!offset || length(*offset) > length_m + joint.edge_m) return;
    // Blur has rounded every edge. Where two planes meet, we know better.
    const float cost = joint.at(*offset) / kPatchEdges2 * (set->count > 1 && !joint.on_rim ? kCreaseCostShare : 1);
    candidate = {middle + *offset, cost + 1e-4f * length_m};
  }

  bool try_collapse(std::uint32_t v, std::uint32_t w, Vec3 to) {
    const Fans::Wings others = fans_.at(w, other_room_);
    const int left = Fans::triangles_after_collapse(v, wings_, w, others);
    const PlaneSet set =
        planes_.empty() ? PlaneSet{} : joined(surface_.on_planes[v], surface_.on_planes[w]).value_or(PlaneSet{});
    const auto stay_sound = [&](std::uint32_t moved, Fans::Wings wings, std::uint32_t other) {
      return std::all_of(wings.begin(), wings.end(), [&](const Wing& wing) {
        return wing.next == other || wing.last == other || surface_.stays_sound(moved, wing, to, planes_, set);
      });
    };
    if (left == 0 || left > kMostTrianglesAtVertex || !stay_sound(v, wings_, w) || !stay_sound(w, others, v))
      return false;
    surface_.merge(v, w, to);
    fans_.collapse(v, wings_, w, others);
    vertices_[v] = {.merged_in = sweep_};
    return true;
  }

  Simplifiable& surface_;
  std::span<const Plane> planes_;
  Fans fans_;
  std::vector<Vertex> vertices_;
  std::vector<std::uint32_t> active_;
  Fans::Wings wings_;
  std::vector<Wing> room_, other_room_;
  std::vector<std::uint32_t> others_;
  std::vector<CollapseCandidate> candidates_;
  std::uint16_t sweep_ = 0;
};

}  // namespace

void collapse_edges(Simplifiable& surface, std::span<const Plane> planes, const std::vector<bool>& locked,
                    CostRange costs, std::size_t fewest_triangles) {
  Collapser(surface, planes, locked).run(costs, fewest_triangles);
}

}  // namespace groundwork::collide
