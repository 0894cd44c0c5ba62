#include "simplify/thresholds.h"

#include <numbers>

#include "parallel.h"
#include "simplify/crossings.h"
#include "simplify/triangle_tree.h"
#include "surface/rings.h"

namespace groundwork::collide {
namespace {

constexpr Vec3 kToWaist{0, 0, 1};

class DoorFinder {
 public:
  explicit DoorFinder(const Simplifiable& surface) : surface_(surface), tree_(surface.mesh) {}

  // The floor that lies before and behind a point, if the point is low, in the open, and between two jambs.
  std::optional<std::uint32_t> floor_around(Vec3 point) const {
    constexpr int kWays = 6;
    for (int i = 0; i < kWays; ++i) {
      const float angle = std::numbers::pi_v<float> * static_cast<float>(i) / kWays;
      const Vec3 through{std::cos(angle), std::sin(angle), 0}, across = cross(through, kToWaist) * kWidestDoorM;
      const std::optional<std::uint32_t> floor = floor_near(point + through * kHalfWidestThresholdM);
      if (!floor || !floor_near(point - through * kHalfWidestThresholdM)) continue;
      const Vec3 foot = point - Vec3{0, 0, surface_.planes[*floor].height_of(point)}, waist = foot + kToWaist;
      if (is_blocked(needle(foot + Vec3{0, 0, kHighestThresholdM}, waist))) break;
      // A ridge's edge lies in the face of its wall, where a needle would only graze the jambs.
      const Vec3 spread = through * kJambSpreadM;
      const auto meets_jamb = [&](Vec3 end) { return is_blocked({waist, end - spread, end + spread}); };
      if (meets_jamb(waist + across) && meets_jamb(waist - across)) return floor;
    }
    return std::nullopt;
  }

 private:
  using Blade = std::array<Vec3, 3>;
  static Blade needle(Vec3 from, Vec3 to) { return {from, to, to + perpendicular(normalized(to - from)) * 0.01f}; }

  template <typename Visit>
  void for_each_hit(const Blade& corners, const Visit& visit) const {
    const PlacedTriangle blade{{kNoVertex, kNoVertex, kNoVertex}, corners};
    std::vector<std::uint32_t> room;
    for (const std::uint32_t t : tree_.near(blade.box(), room)) {
      if (crossing_length(blade, placed(surface_.mesh, surface_.mesh.triangles[t]), 0) > 0)
        visit(surface_.mesh.triangles[t]);
    }
  }

  bool is_blocked(const Blade& blade) const {
    bool found = false;
    for_each_hit(blade, [&](const Triangle&) { found = true; });
    return found;
  }

  std::optional<std::uint32_t> floor_near(Vec3 point) const {
    std::optional<std::uint32_t> floor;
    for_each_hit(needle(point + Vec3{0, 0, kHighestThresholdM / 2}, point - Vec3{0, 0, kHighestThresholdM}),
                 [&](const Triangle& triangle) {
                   const std::optional<std::uint32_t> plane = surface_.plane_of(triangle);
                   if (plane && surface_.planes[*plane].normal.z > kCosTread) floor = plane;
                 });
    return floor;
  }

  const Simplifiable& surface_;
  TriangleTree tree_;
};

}  // namespace

void press_thresholds(Simplifiable& surface) {
  if (surface.planes.empty()) return;
  const DoorFinder finder(surface);
  const Rings rings(surface.mesh);
  std::vector<Vec3>& at = surface.mesh.vertices;
  const auto is_on_floor = [&](std::uint32_t v) {
    return std::ranges::any_of(surface.on_planes[v],
                               [&](auto plane) { return surface.planes[plane].normal.z > kCosTread; });
  };
  // A ridge shows in a long edge that rises gently from the floor, to its crest or to the jamb.
  std::vector<std::optional<std::uint32_t>> floors(at.size());
  parallel_each(floors.size(), [&](std::size_t v) {
    for (const Rings::Edge& edge : rings[v]) {
      if (floors[v] || is_on_floor(v) || !is_on_floor(edge.from)) continue;
      const Vec3 way = at[v] - at[edge.from];
      if (way.z < kLowestThresholdM || way.z > std::min(kHighestWebM, std::hypot(way.x, way.y))) continue;
      for (const float share : {0.45f, 0.9f}) {
        if (!floors[v])
          floors[v] = finder.floor_around(at[edge.from] + way * (share * std::min(1.f, kHighestThresholdM / way.z)));
      }
    }
  });
  for (std::size_t v = 0; v < floors.size(); ++v) {
    const std::optional<std::uint32_t> floor = floors[v];
    if (!floor) continue;
    const Plane& plane = surface.planes[*floor];
    at[v] -= plane.normal * plane.height_of(at[v]);
    surface.on_planes[v] = {{*floor}, 1};
    surface.quadrics[v].lay_flat(plane.normal);
  }
}

}  // namespace groundwork::collide
