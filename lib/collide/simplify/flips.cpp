#include "simplify/flips.h"

#include "simplify/fans.h"

namespace groundwork::collide {
namespace {

using Wing = Fans::Wing;

// The two triangles on the edge from `v` to `w`, by their tips. A flip joins the tips instead.
struct Quad {
  std::uint32_t v, w, left, right;
};

class Flipper {
 public:
  Flipper(Simplifiable& surface, Flips flips)
      : surface_(surface), flips_(flips), at_(surface.mesh.vertices), fans_(surface.mesh) {}

  void run() {
    std::vector<std::uint32_t> waiting;
    for (std::uint32_t v = 0; v < at_.size(); ++v) {
      if (surface_.on_planes[v].count > 0) waiting.push_back(v);
    }
    // Rounding could make flips go round in a circle.
    for (std::size_t flips_left = 20 * waiting.size(); !waiting.empty() && flips_left > 0;) {
      const std::uint32_t v = waiting.back();
      waiting.pop_back();
      if (const std::optional<Quad> quad = flip_an_edge(v)) {
        waiting.insert(waiting.end(), {v, quad->w, quad->left});
        --flips_left;
      }
    }
  }

 private:
  std::optional<Quad> flip_an_edge(std::uint32_t v) {
    const Fans::Wings wings = fans_.at(v, room_);
    for (const Wing& left : wings) {
      if (surface_.on_planes[left.next].count == 0) continue;
      const auto right = std::ranges::find(wings, left.next, &Wing::last);
      if (right == wings.end()) continue;
      const Quad quad{v, left.next, left.last, right->next};
      if (quad.left == quad.right || !is_better_flipped(quad)) continue;
      const auto joins = [&](const Wing& wing) { return wing.next == quad.right || wing.last == quad.right; };
      if (std::ranges::any_of(fans_.at(quad.left, other_room_), joins)) continue;
      fans_.flip(v, left, *right);
      return quad;
    }
    return std::nullopt;
  }

  bool is_better_flipped(const Quad& quad) {
    const auto [v, w, left, right] = quad;
    if (const std::optional<std::uint32_t> plane = surface_.plane_of({v, w, left}))
      return surface_.on_planes[right].has(*plane) && fails_lawsons_test(quad, surface_.planes[*plane].normal);
    return flips_ == Flips::kAlsoBetweenPlanes && v < w && surface_.on_planes[v].count > 0 &&
           !surface_.plane_of({v, right, w}) && cuts_a_corner(quad);
  }

  // Whether the angles across from the edge add up to more than a half turn.
  bool fails_lawsons_test(const Quad& quad, Vec3 normal) const {
    const auto twice_area = [&](const Triangle& triangle) { return dot(area_normal(surface_.mesh, triangle), normal); };
    const auto cosine = [&](std::uint32_t tip) { return dot(at_[quad.v] - at_[tip], at_[quad.w] - at_[tip]); };
    const auto [v, w, left, right] = quad;
    const float one = cosine(left) * twice_area({v, right, w}), other = cosine(right) * twice_area({v, w, left});
    return one + other < -1e-2f * (std::abs(one) + std::abs(other)) && twice_area({v, right, left}) > 0 &&
           twice_area({w, left, right}) > 0;
  }

  // Collapses watch only where vertices lie, and may lead an edge through the air. The surface then bends more along
  // the quad's five edges than it would if flipped.
  bool cuts_a_corner(const Quad& quad) {
    const auto [v, w, left, right] = quad;
    const Vec3 at_left = normal_of({v, w, left}), at_right = normal_of({v, right, w});
    const Vec3 at_v = normal_of({v, right, left}), at_w = normal_of({w, left, right});
    if (dot(at_v, at_w) < kCosSharpestFlip ||
        std::min(dot(at_v, at_left + at_right), dot(at_w, at_left + at_right)) <= 0)
      return false;
    float before_m = length(at_[v] - at_[w]) * length(at_left - at_right);
    float after_m = length(at_[left] - at_[right]) * length(at_v - at_w);
    const auto add_side = [&](std::uint32_t from, std::uint32_t to, Vec3 before, Vec3 after) {
      const Fans::Wings wings = fans_.at(from, other_room_);
      const auto outer = std::ranges::find(wings, to, &Wing::next);
      if (outer == wings.end()) return;
      const Vec3 beyond = normal_of({from, to, outer->last});
      before_m += length(at_[from] - at_[to]) * length(before - beyond);
      after_m += length(at_[from] - at_[to]) * length(after - beyond);
    };
    add_side(v, left, at_left, at_v);
    add_side(left, w, at_left, at_w);
    add_side(w, right, at_right, at_w);
    add_side(right, v, at_right, at_v);
    return after_m < kFlipBendShare * before_m;
  }

  Vec3 normal_of(const Triangle& triangle) const { return normalized(area_normal(surface_.mesh, triangle)); }

  const Simplifiable& surface_;
  Flips flips_;
  const std::vector<Vec3>& at_;
  Fans fans_;
  std::vector<Wing> room_, other_room_;
};

}  // namespace

void retriangulate_planes(Simplifiable& surface, Flips flips) {
  if (!surface.planes.empty()) Flipper(surface, flips).run();
}

}  // namespace groundwork::collide
