#include "voids.h"

#include <map>

#include "misfit.h"
#include "primitives.h"
#include "solid.h"

namespace groundwork::shapes {

void fill_voids(std::vector<std::vector<Vec3>>& pieces, float tolerance, const Search& search) {
  constexpr float kNarrowestVoid = 3e-3f, kSlack = 5e-4f;
  constexpr std::size_t kMostFills = 300, kCandidates = 4;
  const auto solid_of = [](std::span<const Vec3> points) { return Solid(solid_hull(points, {96, 192}, kSlack).mesh); };
  const auto misfit_of_points = [&](std::span<const Vec3> points) {
    return misfit_of_hull(points, search.max_vertices, kSlack, search.clearance, Care::kThorough);
  };
  std::vector<Solid> solids;
  solids.reserve(pieces.size());
  for (const std::vector<Vec3>& points : pieces) solids.push_back(solid_of(points));

  const SolidIndex index(solids, kNarrowestVoid);
  std::vector<std::pair<float, Vec3>> empty;  // by distance from the solids
  for (const Vec3 node : search.clearance.nodes_below(2 * kNarrowestVoid)) {
    if (index.covers(node, kNarrowestVoid)) continue;
    float gap = kInfinity;
    for (const Solid& solid : solids) gap = std::min(gap, solid.height(node, gap));
    empty.emplace_back(gap, node);
  }
  for (std::size_t fill = 0; fill < kMostFills && !empty.empty(); ++fill) {
    const auto [width, middle] =
        *std::max_element(empty.begin(), empty.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    std::multimap<float, std::size_t> nearest;
    for (std::size_t i = 0; i < solids.size(); ++i) nearest.emplace(solids[i].height(middle), i);
    std::optional<std::size_t> taker;
    float least_cost = kInfinity;
    std::size_t left = kCandidates;
    for (const auto& [gap, i] : nearest) {
      std::vector<Vec3> grown = pieces[i];
      grown.push_back(middle);
      const Misfit before = misfit_of_points(pieces[i]), after = misfit_of_points(grown);
      if (after.worst_bulge <= std::max(before.worst_bulge + kNarrowestVoid, tolerance) &&
          after.cost - before.cost < least_cost)
        least_cost = after.cost - before.cost, taker = i;
      if (--left == 0) break;
    }
    if (taker) {
      pieces[*taker].push_back(middle);
      solids[*taker] = solid_of(pieces[*taker]);
    }
    for (auto& [gap, node] : empty)
      gap = taker ? std::min(gap, solids[*taker].height(node, gap)) : length(node - middle) <= width ? 0 : gap;
    std::erase_if(empty, [](const auto& entry) { return entry.first < kNarrowestVoid; });
  }
}

}  // namespace groundwork::shapes
