#include "simplify/collapse.h"

#include <utility>

#include "groundwork/geometry/grid.h"
#include "simplify/collapse_candidates.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

constexpr std::uint32_t kGone = ~0u;

class Collapser {
 public:
  Collapser(Simplifiable& surface, const std::vector<bool>& locked)
      : positions_(surface.mesh.vertices),
        triangles_(surface.mesh.triangles),
        quadrics_(surface.quadrics),
        vertices_(positions_.size()),
        triangle_count_(triangles_.size()) {
    for (const Triangle& triangle : triangles_) {
      for (const std::uint32_t vertex : triangle) ++vertices_[vertex].count;
    }
    std::uint32_t used = 0;
    for (std::uint32_t v = 0; v < vertices_.size(); ++v) {
      vertices_[v].first = used;
      used += std::exchange(vertices_[v].count, 0);
      vertices_[v].locked = locked[v] || quadrics_[v].pin != 0;
      if (!vertices_[v].locked) active_.push_back(v);
    }
    fans_.reserve(std::size_t{used} * 3);
    fans_.resize(used);
    for (std::uint32_t t = 0; t < triangles_.size(); ++t) {
      for (const std::uint32_t vertex : triangles_[t]) fans_[vertices_[vertex].first + vertices_[vertex].count++] = t;
    }
  }

  void run(const CollapseLimits& limits) {
    widest_rim_m_ = limits.widest_rim_m;
    for (float allowed = limits.costs.first;; allowed = std::min(limits.costs.last, allowed * kSweepCostRise)) {
      const bool last = allowed >= limits.costs.last;
      // A sweep that still achieves much is repeated, so that cheap edges go before dear ones.
      for (std::size_t done = 0;
           (done = sweep(allowed, limits.fewest_triangles)) > active_.size() / (last ? 500 : 6);) {
      }
      if (last || triangle_count_ <= limits.fewest_triangles) break;
    }
    std::erase_if(triangles_, [](const Triangle& triangle) { return triangle[0] == kGone; });
  }

 private:
  struct Vertex {
    std::uint32_t first = 0, count = 0;  // its triangles in fans_; some may be gone
    float cheapest = 0;                  // no edge of it was worth trying below this cost, when last looked at
    std::uint32_t merged_in = 0;         // the sweep
    std::uint32_t mark = 0;
    bool locked = false;
  };
  // A triangle at a vertex, and its other two corners in order.
  struct Wing {
    std::uint32_t triangle, next, last;
  };
  using Wings = std::span<const Wing>;

  std::size_t sweep(float allowed, std::size_t fewest_triangles) {
    ++sweep_;
    std::size_t done = 0;
    for (const std::uint32_t v : active_) {
      if (triangle_count_ <= fewest_triangles) break;
      const Vertex& vertex = vertices_[v];
      if (vertex.cheapest <= allowed && vertex.count > 0 && vertex.merged_in != sweep_)
        done += merge_a_neighbour(v, allowed);
    }
    std::erase_if(active_, [&](std::uint32_t v) { return vertices_[v].count == 0; });
    return done;
  }

  // Without branches, which could not be predicted.
  Wings gather(std::uint32_t v, std::vector<Wing>& room) const {
    if (room.size() < vertices_[v].count) room.resize(vertices_[v].count);
    Wing* wing = room.data();
    for (const std::uint32_t t : std::span(&fans_[vertices_[v].first], vertices_[v].count)) {
      const auto [a, b, c] = triangles_[t];
      const std::array corners{b, c, a, b};
      const int at = (b == v) + 2 * (c == v);
      *wing = {t, corners[at % 3], corners[at % 3 + 1]};
      wing += a != kGone;
    }
    return {room.data(), wing};
  }

  bool merge_a_neighbour(std::uint32_t v, float allowed) {
    wings_ = gather(v, room_);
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
    plan_collapses(positions_.data(), quadrics_.data(), v, {others_.data(), count}, candidates_.data());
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
      other_wings_ = gather(others_[best], other_room_);
      if (keeps_manifold(v, others_[best]) && keeps_facing(v, others_[best], candidates_[best].position)) {
        merge(v, others_[best], candidates_[best].position);
        return true;
      }
      candidates_[best].cost = kInfinity;
    }
    vertices_[v].cheapest = cheapest;
    return false;
  }

  VertexQuadric joint_quadric(std::uint32_t v, std::uint32_t w, Vec3 about) const {
    VertexQuadric joint = quadrics_[v], other = quadrics_[w];
    joint.move_by(about - positions_[v]);
    other.move_by(about - positions_[w]);
    joint.merge(other);
    return joint;
  }

  // The two vertices may share no neighbours but the tips of the triangles on their edge.
  bool keeps_manifold(std::uint32_t v, std::uint32_t w) {
    const std::uint32_t beside_v = ++mark_, counted = ++mark_;
    int neighbours_v = 0, on_edge = 0, shared = 0, only_w = 0;
    for (const Wing& wing : wings_) {
      on_edge += wing.next == w || wing.last == w;
      for (const std::uint32_t n : {wing.next, wing.last})
        neighbours_v += std::exchange(vertices_[n].mark, beside_v) != beside_v;
    }
    for (const Wing& wing : other_wings_) {
      for (const std::uint32_t n : {wing.next, wing.last}) {
        const std::uint32_t mark = std::exchange(vertices_[n].mark, counted);
        shared += mark == beside_v;
        only_w += mark != beside_v && mark != counted && n != v;
      }
    }
    const bool v_on_border = neighbours_v != std::ssize(wings_),
               w_on_border = shared + only_w + 1 != std::ssize(other_wings_);
    if (shared != on_edge || (on_edge == 2 && v_on_border && w_on_border)) return false;
    const int left = std::ssize(wings_) + std::ssize(other_wings_) - 2 * on_edge;
    return left >= (v_on_border || w_on_border ? 1 : 3) && left <= kMostTrianglesAtVertex;
  }

  // No triangle may turn over or become a needle. One that is folded may be unfolded.
  bool keeps_facing(std::uint32_t v, std::uint32_t w, Vec3 to) const {
    const std::uint32_t region = quadrics_[quadrics_[w].area > quadrics_[v].area ? w : v].region;
    const auto stays_sound = [&](std::uint32_t moved, std::uint32_t other, const Wing& wing) {
      if (wing.next == other || wing.last == other) return true;
      const Vec3 next = positions_[wing.next], last = positions_[wing.last], from = positions_[moved];
      const Vec3 before = cross(next - from, last - from), after = cross(next - to, last - to);
      const auto sides = [&](Vec3 tip) { return dot(next - tip, next - tip) + dot(last - tip, last - tip); };
      const float size = dot(after, after), size_before = dot(before, before), span = sides(to) * sides(to);
      if (size < kNeedleSine2 * span && size * sides(from) * sides(from) <= size_before * span) return false;
      if (size > size_before &&
          size > widest_rim_m_ * widest_rim_m_ * std::max(sides(to) / 2, dot(next - last, next - last)) &&
          (quadrics_[wing.next].region != region || quadrics_[wing.last].region != region)) {
        return false;
      }
      const float kept = dot(before, after);
      if (kept > 0 && kept * kept > kCosTurnedOver * kCosTurnedOver * size * size_before) return true;
      const Vec3 facing = quadrics_[moved].facing + quadrics_[wing.next].facing + quadrics_[wing.last].facing;
      const float agrees = dot(facing, after);
      return agrees > 0 && agrees * agrees > kCosUnfolded2 * size * dot(facing, facing);
    };
    return std::all_of(wings_.begin(), wings_.end(), [&](const Wing& wing) { return stays_sound(v, w, wing); }) &&
           std::all_of(other_wings_.begin(), other_wings_.end(),
                       [&](const Wing& wing) { return stays_sound(w, v, wing); });
  }

  void merge(std::uint32_t v, std::uint32_t w, Vec3 to) {
    quadrics_[v] = joint_quadric(v, w, to);
    positions_[v] = to;
    const auto first = static_cast<std::uint32_t>(fans_.size());
    for (const Wing& wing : wings_) {
      if (wing.next == w || wing.last == w) {
        triangles_[wing.triangle][0] = kGone;
        --triangle_count_;
      } else {
        fans_.push_back(wing.triangle);
      }
    }
    for (const Wing& wing : other_wings_) {
      if (wing.next == v || wing.last == v) continue;
      triangles_[wing.triangle] = {v, wing.next, wing.last};
      fans_.push_back(wing.triangle);
    }
    vertices_[w].count = 0;
    vertices_[v] = {.first = first, .count = static_cast<std::uint32_t>(fans_.size()) - first, .merged_in = sweep_};
  }

  std::vector<Vec3>& positions_;
  std::vector<Triangle>& triangles_;
  std::vector<VertexQuadric>& quadrics_;
  std::vector<Vertex> vertices_;
  std::size_t triangle_count_;
  float widest_rim_m_ = kInfinity;
  std::vector<std::uint32_t> fans_, active_;
  Wings wings_, other_wings_;
  std::vector<Wing> room_, other_room_;
  std::vector<std::uint32_t> others_;
  std::vector<CollapseCandidate> candidates_;
  std::uint32_t sweep_ = 0, mark_ = 0;
};

}  // namespace

void collapse_edges(Simplifiable& surface, const std::vector<bool>& locked, const CollapseLimits& limits) {
  Collapser(surface, locked).run(limits);
}

}  // namespace groundwork::collide
