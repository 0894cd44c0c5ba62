#include "voids.h"

#include <map>

#include "misfit.h"
#include "polytope.h"
#include "primitives.h"

namespace groundwork::shapes {

void fill_voids(std::vector<std::vector<Vec3>>& pieces, float tolerance, const Search& search) {
  constexpr float kNarrowestVoid = 3e-3f, kSlack = 5e-4f;
  constexpr std::size_t kMostFills = 300, kCandidates = 4;
  const auto polytope_of = [](std::span<const Vec3> points) {
    return Polytope(solid_hull(points, {96, 192}, kSlack).mesh);
  };
  const auto misfit_of_points = [&](std::span<const Vec3> points) {
    return misfit_of_hull(points, search.max_vertices, kSlack, search.sdf, Care::kThorough);
  };
  std::vector<Polytope> polytopes = mapped(pieces, polytope_of);

  const PolytopeIndex index(polytopes, kNarrowestVoid);
  std::vector<std::pair<float, Vec3>> empty;  // by distance from the polytopes
  for (const Vec3 node : search.sdf.nodes_below(2 * kNarrowestVoid)) {
    if (index.covers(node, kNarrowestVoid)) continue;
    float gap = kInfinity;
    for (const Polytope& polytope : polytopes) gap = std::min(gap, polytope.height(node, gap));
    empty.emplace_back(gap, node);
  }
  for (std::size_t fill = 0; fill < kMostFills && !empty.empty(); ++fill) {
    const auto [width, middle] = *std::ranges::max_element(empty, {}, &std::pair<float, Vec3>::first);
    std::multimap<float, std::size_t> nearest;
    for (std::size_t i = 0; i < polytopes.size(); ++i) nearest.emplace(polytopes[i].height(middle), i);
    std::optional<std::size_t> taker;
    float least_cost = kInfinity;
    std::size_t left = kCandidates;
    for (const auto& [gap, i] : nearest) {
      std::vector<Vec3> grown = pieces[i];
      grown.push_back(middle);
      const Misfit before = misfit_of_points(pieces[i]), after = misfit_of_points(grown);
      if (after.worst_bulge < kInfinity &&
          after.worst_bulge <= std::max(before.worst_bulge + kNarrowestVoid, tolerance) &&
          after.cost - before.cost < least_cost)
        least_cost = after.cost - before.cost, taker = i;
      if (--left == 0) break;
    }
    if (taker) {
      pieces[*taker].push_back(middle);
      polytopes[*taker] = polytope_of(pieces[*taker]);
    }
    for (auto& [gap, node] : empty)
      gap = taker ? std::min(gap, polytopes[*taker].height(node, gap)) : length(node - middle) <= width ? 0 : gap;
    std::erase_if(empty, [](const auto& entry) { return entry.first < kNarrowestVoid; });
  }
}

}  // namespace groundwork::shapes
