#include "simplify/trim.h"

#include "groundwork/geometry/boxes.h"

namespace groundwork::collide {
namespace {

using Edge = std::pair<std::uint32_t, std::uint32_t>;

float edge_m(const Tangle& tangle, std::uint32_t t) {
  return tangle.surface.quadrics[tangle.mesh.triangles[t][0]].edge_m;
}

float twice_area_m2(const Mesh& mesh, std::uint32_t t) { return length(area_normal(mesh, mesh.triangles[t])); }

Edge longest_edge(const Mesh& mesh, std::uint32_t t) {
  const auto [a, b, c] = mesh.triangles[t];
  return std::ranges::max(std::array{Edge{a, b}, Edge{b, c}, Edge{c, a}}, {},
                          [&](Edge edge) { return length(mesh.vertices[edge.first] - mesh.vertices[edge.second]); });
}

// Whether a triangle is ground or borders a plane, with no other that faces its way just before or behind its middle.
bool is_only_cover(const Tangle& tangle, std::uint32_t t) {
  const PlacedTriangle triangle = placed(tangle.mesh, tangle.mesh.triangles[t]);
  const Vec3 normal = normalized(area_normal(tangle.mesh, triangle.vertices));
  const bool is_ground = normal.z >= kCosGround;
  const auto is_on_plane = [&](std::uint32_t v) {
    return !tangle.surface.planes.empty() && tangle.surface.on_planes[v].count > 0;
  };
  if (!is_ground && std::ranges::none_of(triangle.vertices, is_on_plane)) return false;
  const Vec3 middle = (triangle.corners[0] + triangle.corners[1] + triangle.corners[2]) / 3;
  const Vec3 out = is_ground ? Vec3{0, 0, 1} : normal;
  const Vec3 reach =
      max(out, -out) * (kFarthestCoverTolerances * tangle.surface.quadrics[triangle.vertices[0]].tolerance_m());
  std::vector<std::uint32_t> room;
  return std::ranges::none_of(tangle.tree.near({middle - reach, middle + reach}, room), [&](std::uint32_t other) {
    if (other == t || Fans::is_gone(tangle.mesh.triangles[other])) return false;
    const auto [a, b, c] = placed(tangle.mesh, tangle.mesh.triangles[other]).corners;
    const auto is_left_of = [&](Vec3 from, Vec3 to) { return dot(cross(to - from, middle - from), out) > 0; };
    return is_left_of(a, b) && is_left_of(b, c) && is_left_of(c, a);
  });
}

// Whether nobody could fall or walk through where it was.
bool can_go(const Tangle& tangle, std::uint32_t t) {
  const auto [a, b, c] = placed(tangle.mesh, tangle.mesh.triangles[t]).corners;
  const float perimeter_m = length(a - b) + length(b - c) + length(c - a);
  const auto is_narrower = [&](float width_m) { return 2 * twice_area_m2(tangle.mesh, t) <= width_m * perimeter_m; };
  return is_narrower(kWidestCrackEdges * edge_m(tangle, t)) ||
         (is_narrower(kWidestGapEdges * edge_m(tangle, t)) && !is_only_cover(tangle, t));
}

}  // namespace

void remove_crossing(Tangle& tangle, std::vector<std::uint32_t>& crossing) {
  std::ranges::stable_sort(crossing, {}, [&](std::uint32_t t) { return twice_area_m2(tangle.mesh, t); });
  Tangle::Scratch scratch;
  for (const std::uint32_t t : crossing) {
    if (!tangle.crossed_by(t, scratch).empty() && can_go(tangle, t)) tangle.fans.remove(t);
  }
  tangle.keep_crossing(crossing);
}

bool bisect_crossing(Tangle& tangle, std::vector<std::uint32_t>& crossing) {
  Tangle::Scratch scratch;
  std::vector<Fans::Wing> room;
  std::vector<Edge> edges;
  for (const std::uint32_t t : crossing) {
    // In a scene many kilometres wide, rounding would make the halves cross in turn, without end.
    if (kNarrowestCrackRoundings * tangle.rounding_m > kWidestCrackEdges * edge_m(tangle, t)) continue;
    for (const std::uint32_t other : tangle.crossed_by(t, scratch))
      edges.push_back(
          longest_edge(tangle.mesh, twice_area_m2(tangle.mesh, other) < twice_area_m2(tangle.mesh, t) ? other : t));
  }
  // An edge that is listed again is gone by then.
  for (const auto& [v, w] : edges) {
    std::optional<std::uint32_t> middle;
    for (const Fans::Wing& wing : tangle.fans.at(v, room)) {
      if (wing.next != w && wing.last != w) continue;
      if (!middle) middle = tangle.surface.add_middle(v, w);
      const std::uint32_t half = tangle.fans.split(v, wing, w, *middle);
      tangle.tree.add(placed(tangle.mesh, tangle.mesh.triangles[half]).box());
      crossing.insert(crossing.end(), {wing.triangle, half});
    }
  }
  tangle.keep_crossing(crossing);
  return !edges.empty();
}

}  // namespace groundwork::collide
