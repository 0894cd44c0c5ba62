#include "simplify/handles.h"

#include "collect.h"
#include "surface/rings.h"

namespace groundwork::collide {
namespace {

using Wing = Fans::Wing;
constexpr Triangle kNone{};

// A short loop whose lowest vertex is `a`, and that is no triangle of the mesh.
Triangle loop_at(const Simplifiable& surface, const Rings& rings, std::uint32_t a, float slack) {
  const std::vector<Vec3>& at = surface.mesh.vertices;
  const std::span<const Rings::Edge> ring = rings[a];
  std::uint64_t maybe_near = 0;  // rules out nearly all at once
  for (const Rings::Edge& edge : ring) maybe_near |= std::uint64_t{edge.from > a} << edge.from % 64;
  for (const Rings::Edge& near : ring) {
    const std::uint32_t b = near.from, after_b = near.to;
    for (const Rings::Edge& far : b > a ? rings[b] : ring.first(0)) {
      const std::uint32_t c = far.from;
      if ((maybe_near >> c % 64 & static_cast<int>(c > b) & static_cast<int>(c != after_b) &
           static_cast<int>(far.to != a)) == 0)
        continue;
      const auto is_c = [&](const Rings::Edge& edge) { return edge.from == c && edge.to != b; };
      if (std::none_of(ring.begin(), ring.end(), is_c) || rings.on_border(a) || rings.on_border(b) ||
          rings.on_border(c))
        continue;
      // A tunnel that was pressed into a wall goes, however long the way around it is. A wide loop is none: it may
      // join three corners of a ceiling.
      const auto is_pressed = [&](std::uint32_t v) { return surface.quadrics[v].is_pressed != 0; };
      if (is_pressed(a) && is_pressed(b) && is_pressed(c) && surface.plane_of({a, b, c}) &&
          length(area_normal(surface.mesh, {a, b, c})) < 2 * kLargestFogTunnelM2)
        return {a, b, c};
      // Around a twig the normals point away from the loop's middle, and in a tunnel towards it.
      const Vec3 middle = (at[a] + at[b] + at[c]) / 3;
      float outward = 0, tolerance_m = 0;
      for (const std::uint32_t v : {a, b, c}) {
        outward += dot(normalized(rings.area_normal(at, v)), normalized(at[v] - middle)) / 3;
        tolerance_m += slack * surface.quadrics[v].tolerance_m() / 3;
      }
      const float around_m = length(at[a] - at[b]) + length(at[b] - at[c]) + length(at[c] - at[a]);
      const bool is_tunnel = outward < -kCosUpright;
      if (around_m < (is_tunnel ? kLongestTunnelTolerances : kLongestTwigTolerances) * tolerance_m) return {a, b, c};
    }
  }
  return kNone;
}

// The wings of a vertex from one of them counter-clockwise to a neighbour; none if they don't lead there.
std::vector<Wing> wings_up_to(Fans::Wings wings, const Wing& first, std::uint32_t to) {
  std::vector<Wing> passed{first};
  while (passed.back().last != to) {
    const auto wing = std::ranges::find(wings, passed.back().last, &Wing::next);
    if (wing == wings.end() || passed.size() == wings.size()) return {};
    passed.push_back(*wing);
  }
  return passed;
}

std::vector<Wing> wings_between(Fans::Wings wings, std::uint32_t from, std::uint32_t to) {
  const auto first = std::ranges::find(wings, from, &Wing::next);
  return first == wings.end() ? std::vector<Wing>{} : wings_up_to(wings, *first, to);
}

// Neither is on a plane afterwards.
std::uint32_t copy_of(Simplifiable& surface, std::uint32_t v) {
  surface.mesh.vertices.push_back(surface.mesh.vertices[v]);
  surface.quadrics.push_back(surface.quadrics[v]);
  if (!surface.planes.empty()) surface.on_planes.push_back(surface.on_planes[v] = {});
  return surface.quadrics.size() - 1;
}

// Gives some wings of `v` to `heir`, which may be itself, and moves that towards them.
void draw_apart(Simplifiable& surface, std::uint32_t v, std::uint32_t heir, Fans::Wings wings) {
  std::vector<Vec3>& at = surface.mesh.vertices;
  Vec3 way;
  for (const Wing& wing : wings) {
    std::ranges::replace(surface.mesh.triangles[wing.triangle], v, heir);
    way += (at[wing.next] + at[wing.last]) / 2 - at[heir];
  }
  at[heir] += way * (kCapRetreat / wings.size());
}

// The planes in which some wings of a vertex lie.
PlaneSet planes_of(const Simplifiable& surface, std::uint32_t v, Fans::Wings wings) {
  PlaneSet set;
  for (const Wing& wing : wings) {
    if (const auto plane = surface.plane_of({v, wing.next, wing.last})) set = joined(set, {{*plane}, 1}).value_or(set);
  }
  return set;
}

void bind(Simplifiable& surface, std::uint32_t v, const PlaneSet& set) {
  const std::optional<Vec3> way =
      set.count > 0 ? least_on(set, surface.planes, surface.mesh.vertices[v]) : std::nullopt;
  if (!way) return;
  surface.mesh.vertices[v] += *way;
  surface.on_planes[v] = set;
}

void part_sheets(Simplifiable& surface) {
  Mesh& mesh = surface.mesh;
  std::vector<std::uint32_t> pinched;
  {
    const Rings rings(mesh);
    pinched = parallel_select(mesh.vertices.size(), [&](std::uint32_t v) {
      const std::span<const Rings::Edge> ring = rings[v];
      return std::ranges::any_of(
          ring, [&](Rings::Edge edge) { return std::ranges::count(ring, edge.from, &Rings::Edge::from) > 1; });
    });
  }
  if (pinched.empty()) return;
  const Fans fans(mesh);
  std::vector<Wing> room;
  for (const std::uint32_t v : pinched) {
    const Fans::Wings wings = fans.at(v, room);
    for (std::size_t i = 0; i < wings.size(); ++i) {
      if (std::ranges::count(wings, wings[i].next, &Wing::next) == 1) continue;
      std::vector<Wing> sheet = wings_up_to(wings, wings[i], wings[i].next);
      if (sheet.empty()) sheet = {wings[i]};  // it ends at a border
      draw_apart(surface, v, copy_of(surface, v), sheet);
      break;
    }
  }
}

}  // namespace

void drop_twins(Mesh& mesh) {
  const Rings rings(mesh);
  const std::vector<std::uint32_t> twins = parallel_select(mesh.triangles.size(), [&](std::uint32_t t) {
    const Triangle& corners = mesh.triangles[t];
    return std::ranges::count_if(rings[corners[0]], [&](const Rings::Edge& edge) {
             return std::minmax(edge.from, edge.to) == std::minmax(corners[1], corners[2]);
           }) > 1;
  });
  for (const std::uint32_t t : twins) mesh.triangles[t] = kNone;
  std::erase(mesh.triangles, kNone);
}

void split_pinches(Simplifiable& surface) {
  part_sheets(surface);
  drop_twins(surface.mesh);
}

void cut_handles(Simplifiable& surface, float slack) {
  Mesh& mesh = surface.mesh;
  std::vector<Triangle> loops(mesh.vertices.size());
  {
    const Rings rings(mesh);
    parallel_each(loops.size(), [&](std::uint32_t v) { loops[v] = loop_at(surface, rings, v, slack); });
  }
  std::vector<bool> touched(loops.size());
  std::erase(loops, kNone);
  const Fans fans(mesh);
  std::vector<Wing> room;
  for (const Triangle& loop : loops) {
    if (touched[loop[0]] || touched[loop[1]] || touched[loop[2]]) continue;
    std::array<std::array<std::vector<Wing>, 3>, 2> sides;  // left and right of the loop
    bool is_handle = true;
    for (int i = 0; i < 3; ++i) {
      const Fans::Wings wings = fans.at(loop[i], room);
      sides[0][i] = wings_between(wings, loop[(i + 1) % 3], loop[(i + 2) % 3]);
      sides[1][i] = wings_between(wings, loop[(i + 2) % 3], loop[(i + 1) % 3]);
      is_handle &= !sides[0][i].empty() && !sides[1][i].empty();
    }
    // A side that is one vertex is a mere spike.
    for (const auto& side : sides) is_handle &= side[0].size() + side[1].size() + side[2].size() > 6;
    if (!is_handle) continue;

    std::array<std::array<PlaneSet, 3>, 2> planes;
    for (int i = 0; i < 6; ++i) planes[i / 3][i % 3] = planes_of(surface, loop[i % 3], sides[i / 3][i % 3]);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const std::array<Triangle, 2> rims{Triangle{first, first + 1, first + 2}, loop};
    for (const std::uint32_t v : loop) {
      touched[v] = true;
      copy_of(surface, v);
    }
    for (int side = 0; side < 2; ++side) {
      for (int i = 0; i < 3; ++i) {
        // The caps draw apart, within any wall or floor that they border, and are soon collapsed.
        draw_apart(surface, loop[i], rims[side][i], sides[side][i]);
        bind(surface, rims[side][i], planes[side][i]);
        VertexQuadric& quadric = surface.quadrics[rims[side][i]];
        quadric.weigh_by(kCapWeight);
        quadric.area *= kCapWeight;
      }
    }
    mesh.triangles.insert(mesh.triangles.end(), {{first, first + 2, first + 1}, loop});
  }
}

}  // namespace groundwork::collide
