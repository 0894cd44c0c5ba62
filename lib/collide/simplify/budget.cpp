#include "simplify/budget.h"

#include "simplify/collapse.h"
#include "simplify/flatten.h"
#include "simplify/flips.h"
#include "simplify/handles.h"
#include "simplify/specks.h"
#include "surface/parts.h"

namespace groundwork::collide {

float simplify_to_count(Simplifiable& surface, SceneKind kind, std::size_t most, float slack) {
  constexpr float kHopelessCost = 1e9f;
  const auto over = [&] { return surface.mesh.triangles.size() > most; };
  float cost = slack * slack;
  while (over() && cost < kHopelessCost) {
    const std::size_t before = surface.mesh.triangles.size();
    cost *= kBudgetCostRise;
    // Or these would take all of the budget, and the cost would rise until it wrecked the floors.
    if (kind == SceneKind::kPlace) {
      cut_handles(surface, std::sqrt(cost));
      drop_specks(surface, std::sqrt(cost));
    }
    retriangulate_planes(surface, Flips::kWithinPlanes);
    forget_planes(surface);
    collapse_edges(surface, surface.planes, nullptr, std::vector<bool>(surface.quadrics.size()), {cost, cost}, most);
    surface.drop_unused_vertices();
    // Collapses keep every handle and island. Once those are most of what is left, the smallest islands have to go.
    if (over() && surface.mesh.triangles.size() * 100 > before * 97) {
      drop_smallest_parts(surface.mesh, std::max(most, before * 9 / 10));
    }
  }
  if (over()) {
    std::vector<Triangle>& triangles = surface.mesh.triangles;
    std::stable_sort(triangles.begin(), triangles.end(), [&](const Triangle& a, const Triangle& b) {
      return length(area_normal(surface.mesh, a)) > length(area_normal(surface.mesh, b));
    });
    triangles.resize(most);
  }
  surface.drop_unused_vertices();
  return std::sqrt(cost);
}

}  // namespace groundwork::collide
