#include "simplify/press.h"

#include "groundwork/geometry/plane_grower.h"
#include "surface/resolution.h"
#include "surface/rings.h"

namespace groundwork::collide {
namespace {

class Press {
 public:
  Press(Simplifiable& surface, std::vector<std::uint32_t> plane_of)
      : surface_(surface),
        at_(surface.mesh.vertices),
        planes_(surface.planes),
        plane_of_(std::move(plane_of)),
        rings_(surface.mesh) {
    for (std::uint32_t v = 0; v < plane_of_.size(); ++v) {
      if (plane_of_[v] == kNoRegion) continue;
      pressed_.push_back(v);
      if (may_slide(v)) sliding_.push_back(v);
    }
  }

  std::vector<std::vector<std::uint32_t>> run() {
    for (const std::uint32_t v : pressed_) project(v);
    for (int round = 0; round < kUnfoldingRounds; ++round) {
      for (const std::uint32_t v : sliding_) slide_over_creases(v);
    }
    for (const std::uint32_t v : pressed_) {
      surface_.on_planes[v] = planes_at(v);
      move_within_planes(v, at_[v]);
      VertexQuadric& quadric = surface_.quadrics[v];
      // Haze leaves the depth of a wall in doubt, but not the width of its door.
      if (is_on_jamb(v)) {
        const float slack = quadric.tolerance_m() / usual_tolerance_m(quadric.edge_m);
        quadric.weigh_by(std::max(1.f, slack * slack));
      }
      quadric.lay_flat(normal_of(v));
      quadric.is_pressed = true;
    }
    for (int round = 0; round < kUnfoldingRounds; ++round) {
      for (const std::uint32_t v : sliding_) move_within_planes(v, middle_of_neighbours(v));
    }
    std::vector<std::vector<std::uint32_t>> inner(planes_.size());
    for (const std::uint32_t v : sliding_) {
      const auto is_in_plane = [&](Rings::Edge edge) { return surface_.on_planes[edge.from].has(plane_of_[v]); };
      if (surface_.on_planes[v].count == 1 && std::ranges::all_of(rings_[v], is_in_plane))
        inner[plane_of_[v]].push_back(v);
    }
    return inner;
  }

 private:
  Vec3 normal_of(std::uint32_t v) const { return planes_[plane_of_[v]].normal; }
  void project(std::uint32_t v) { at_[v] -= normal_of(v) * planes_[plane_of_[v]].height_of(at_[v]); }
  void move_within_planes(std::uint32_t v, Vec3 towards) {
    at_[v] = towards + least_on(surface_.on_planes[v], planes_, towards).value_or(Vec3{});
  }

  // There the two sides of a wall meet.
  bool is_on_jamb(std::uint32_t v) const {
    return std::ranges::any_of(rings_[v], [&](Rings::Edge edge) {
      return plane_of_[edge.from] != kNoRegion && dot(normal_of(v), normal_of(edge.from)) < -kCosGround;
    });
  }

  // The outline of a door or a thing must stay.
  bool may_slide(std::uint32_t v) const {
    const auto is_pressed = [&](Rings::Edge edge) { return plane_of_[edge.from] != kNoRegion; };
    return !rings_[v].empty() && !rings_.on_border(v) && std::ranges::all_of(rings_[v], is_pressed) && !is_on_jamb(v);
  }

  // Going there unfolds overhangs, and shrinks hollows to nothing.
  Vec3 middle_of_neighbours(std::uint32_t v) const {
    Vec3 way;
    for (const Rings::Edge& edge : rings_[v]) way += at_[edge.from] - at_[v];
    return at_[v] + way / rings_[v].size();
  }

  // In a corner full of fog, a vertex may be nearer to one wall, and belong to the other.
  void slide_over_creases(std::uint32_t v) {
    at_[v] = middle_of_neighbours(v);
    const auto off_plane_of = [&](std::uint32_t w) { return std::abs(planes_[plane_of_[w]].height_of(at_[v])); };
    for (const Rings::Edge& edge : rings_[v]) {
      if (off_plane_of(edge.from) < off_plane_of(v)) plane_of_[v] = plane_of_[edge.from];
    }
    project(v);
  }

  // Where two planes meet, the vertices of the later one make the crease.
  PlaneSet planes_at(std::uint32_t v) const {
    PlaneSet set{{plane_of_[v]}, 1};
    for (const Rings::Edge& edge : rings_[v]) {
      if (plane_of_[edge.from] > plane_of_[v]) continue;
      const PlaneSet both = joined(set, {{plane_of_[edge.from]}, 1}).value_or(set);
      const std::optional<Vec3> way = least_on(both, planes_, at_[v]);
      if (way && length(*way) < kFarthestFogM) set = both;
    }
    return set;
  }

  Simplifiable& surface_;
  std::vector<Vec3>& at_;
  std::span<const Plane> planes_;
  std::vector<std::uint32_t> plane_of_, pressed_, sliding_;
  Rings rings_;
};

}  // namespace

std::vector<std::vector<std::uint32_t>> press(Simplifiable& surface, std::vector<Plane> planes,
                                              std::vector<std::uint32_t> plane_of) {
  surface.planes = std::move(planes);
  surface.on_planes.assign(plane_of.size(), {});
  return Press(surface, std::move(plane_of)).run();
}

}  // namespace groundwork::collide
