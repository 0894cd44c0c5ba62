#include "simplify/collapse.h"

#include <bit>

#include "simplify/collapse_candidates.h"
#include "simplify/links.h"
#include "wide.h"

namespace groundwork::collide {
namespace {

class Collapser {
 public:
  Collapser(Simplifiable& surface, std::span<const Plane> planes, const Envelope* envelope,
            const std::vector<bool>& locked)
      : surface_(surface),
        planes_(planes),
        envelope_(envelope),
        links_(surface.mesh, locked),
        vertices_(links_.gap() + 1) {
    for (std::uint32_t v = 0; v < vertices_.size(); ++v) {
      vertices_[v].merged_in = links_[v].empty() ? kNever : 0;
      if (!links_[v].empty()) active_.push_back(v);
    }
  }

  void run(CostRange costs, std::size_t fewest_triangles) {
    for (float allowed = costs.first;; allowed = std::min(costs.last, allowed * kSweepCostRise)) {
      const bool last = allowed >= costs.last;
      // A sweep that still achieves much is repeated, so that cheap edges go before dear ones.
      for (std::size_t done = 0; (done = sweep(allowed, fewest_triangles)) > active_.size() / (last ? 500 : 6);) {
      }
      if (last || links_.triangle_count() <= fewest_triangles) break;
    }
    surface_.mesh.triangles = links_.triangles();
  }

 private:
  static constexpr std::uint32_t kNever = ~0u;
  struct Vertex {
    float cheapest = 0;           // no edge of it was worth trying below this cost, when last looked at
    std::uint32_t merged_in = 0;  // the sweep; it may merge again in a later one
  };

  GROUNDWORK_WIDE std::size_t sweep(float allowed, std::size_t fewest_triangles) {
    ++sweep_;
    std::size_t done = 0, kept = 0;
    for (const std::uint32_t v : active_) {
      if (links_.triangle_count() <= fewest_triangles) break;
      if (static_cast<int>(vertices_[v].cheapest <= allowed) & static_cast<int>(vertices_[v].merged_in < sweep_))
        done += merge_a_neighbour(v, allowed);
    }
    for (const std::uint32_t v : active_) {
      active_[kept] = v;
      kept += vertices_[v].merged_in != kNever;
    }
    active_.resize(kept);
    return done;
  }

  bool merge_a_neighbour(std::uint32_t v, float allowed) {
    const std::span<const std::uint32_t> link = links_[v];
    if (others_.size() < link.size() + kCandidateLanes) {
      others_.resize(link.size() + kCandidateLanes);
      candidates_.resize(others_.size());
    }
    std::size_t count = 0;
    bool must_wait = false;  // a neighbour's turn comes in the next sweep, which keeps triangles even in size
    for (const std::uint32_t other : link) {
      must_wait |= vertices_[other].merged_in == sweep_;
      others_[count] = other;
      count += vertices_[other].merged_in < sweep_;
    }
    plan_collapses(surface_.mesh.vertices.data(), surface_.quadrics.data(), v, {others_.data(), count},
                   candidates_.data());
    for (std::size_t i = 0; i < count && !planes_.empty(); ++i) keep_on_planes(v, others_[i], candidates_[i]);
    float cheapest = must_wait ? 0 : kInfinity;
    while (true) {
      // Costs are not negative, so their bits are in their order.
      std::uint64_t least = std::uint64_t{std::bit_cast<std::uint32_t>(kInfinity)} << 32;
      for (std::size_t i = 0; i < count; ++i)
        least = std::min(least, std::uint64_t{std::bit_cast<std::uint32_t>(candidates_[i].cost)} << 32 | i);
      const auto best = static_cast<std::uint32_t>(least);
      if (const auto cost = std::bit_cast<float>(static_cast<std::uint32_t>(least >> 32)); cost > allowed) {
        vertices_[v].cheapest = std::min(cheapest, cost);
        return false;
      }
      if (try_collapse(v, others_[best], candidates_[best].position)) return true;
      candidates_[best].cost = kInfinity;
      cheapest = std::min(cheapest, allowed * 1.01f);
    }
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

  // A bit for each triangle of the joined link that may turn over or become a needle. Most collapses have none.
  std::uint32_t doubtful_triangles(std::uint32_t v, std::uint32_t w, Vec3 to) const {
    constexpr std::uint32_t kLanes = 8;
    const Vec3* at = surface_.mesh.vertices.data();
    const Vec3 from_v = at[v] - to, from_w = at[w] - to;
    std::uint32_t doubtful = 0;
    for (std::uint32_t first = 0; first < joined_.count; first += kLanes) {
      std::array<float, kLanes + 1> x, y, z;
      for (std::uint32_t i = 0; i <= kLanes; ++i) {
        const Vec3 corner = at[std::min(joined_.members[first + i], links_.gap() - 1)];
        x[i] = corner.x, y[i] = corner.y, z[i] = corner.z;
      }
      std::uint32_t bits = 0;
#pragma GCC unroll 1
      for (std::uint32_t i = 0; i < kLanes; ++i) {
        const Vec3 next = Vec3{x[i], y[i], z[i]} - to, last = Vec3{x[i + 1], y[i + 1], z[i + 1]} - to;
        const Vec3 from =
            from_w + (from_v - from_w) * static_cast<float>(static_cast<int>(first + i < joined_.of_first));
        const Vec3 before = cross(next - from, last - from), after = cross(next, last);
        const float size = dot(after, after), sides = dot(next, next) + dot(last, last), kept = dot(before, after);
        bits |= (static_cast<std::uint32_t>(size < kNeedleSine2 * sides * sides) |
                 static_cast<std::uint32_t>(kept * std::abs(kept) <=
                                            kCosTurnedOver * kCosTurnedOver * size * dot(before, before)))
                << i;
      }
      doubtful |= bits << first;
    }
    return doubtful;
  }

  bool leaves_envelope(std::uint32_t v, std::uint32_t w, Vec3 to) const {
    const std::vector<Vec3>& at = surface_.mesh.vertices;
    for (std::uint32_t i = 0; i < joined_.count; ++i) {
      if (joined_.members[i] == links_.gap()) continue;
      if (envelope_->is_left(at[i < joined_.of_first ? v : w], to, at[joined_.members[i]])) return true;
    }
    return false;
  }

  bool try_collapse(std::uint32_t v, std::uint32_t w, Vec3 to) {
    if (!links_.join(v, w, joined_)) return false;
    const PlaneSet set =
        planes_.empty() ? PlaneSet{} : joined(surface_.on_planes[v], surface_.on_planes[w]).value_or(PlaneSet{});
    const std::uint32_t all = (1u << joined_.count) - 1;
    for (std::uint32_t left = set.count > 0 ? all : all & doubtful_triangles(v, w, to); left != 0; left &= left - 1) {
      const std::uint32_t i = std::countr_zero(left), next = joined_.members[i], last = joined_.members[i + 1];
      if (std::max(next, last) != links_.gap() &&
          !surface_.stays_sound(i < joined_.of_first ? v : w, {0, next, last}, to, planes_, set))
        return false;
    }
    if (envelope_ != nullptr && leaves_envelope(v, w, to)) return false;
    surface_.merge(v, w, to);
    links_.collapse(v, w, joined_);
    vertices_[v] = {.merged_in = sweep_};
    vertices_[w].merged_in = kNever;
    return true;
  }

  Simplifiable& surface_;
  std::span<const Plane> planes_;
  const Envelope* envelope_;
  Links links_;
  std::vector<Vertex> vertices_;
  std::vector<std::uint32_t> active_;
  Links::Joined joined_;
  std::vector<std::uint32_t> others_;
  std::vector<CollapseCandidate> candidates_;
  std::uint32_t sweep_ = 0;
};

}  // namespace

void collapse_edges(Simplifiable& surface, std::span<const Plane> planes, const Envelope* envelope,
                    std::vector<bool> locked, CostRange costs, std::size_t fewest_triangles) {
  for (std::size_t v = 0; v < locked.size(); ++v) {
    if (surface.quadrics[v].pin != 0) locked[v] = true;
  }
  Collapser(surface, planes, envelope, locked).run(costs, fewest_triangles);
}

}  // namespace groundwork::collide
