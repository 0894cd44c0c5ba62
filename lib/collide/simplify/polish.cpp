#include "simplify/polish.h"

#include <numbers>

#include "parallel.h"
#include "simplify/flatten.h"
#include "simplify/flips.h"
#include "simplify/handles.h"
#include "simplify/simplify.h"
#include "simplify/specks.h"
#include "simplify/thresholds.h"
#include "simplify/untangle.h"

namespace groundwork::collide {
namespace {

// A best fit is behind the true surface as often as before it. Being behind is the worse fault: rays slip past edges,
// and the two sides of a thin thing cross. So each vertex that is on no plane comes forward by a part of its error.
void bring_forward(Simplifiable& surface) {
  for (std::size_t v = 0; v < surface.quadrics.size(); ++v) {
    if (!surface.planes.empty() && surface.on_planes[v].count > 0) continue;
    const VertexQuadric& quadric = surface.quadrics[v];
    surface.move(v, normalized(quadric.facing) * (kForwardErrors * std::sqrt(quadric.constant / quadric.weight())));
  }
}

// The search for planes keeps only one thread busy, so the envelope is made meanwhile.
Envelope flatten_in_envelope(Simplifiable& surface, float edge_m, SceneKind kind, bool is_interior) {
  PlaneRegions regions;
  Envelope envelope;
  side_by_side([&] { regions = find_plane_regions(surface, kind, is_interior); },
               [&] { envelope = Envelope(surface, edge_m); });
  const std::vector<Vec3> before = surface.mesh.vertices;
  flatten(surface, std::move(regions));
  envelope.follow(surface.mesh, before);
  return envelope;
}

}  // namespace

FogFigures polish(Simplifiable& surface, float edge_m, SceneKind kind, bool is_interior, Fog fog) {
  const float cube_m = kPolishCubeEdges * edge_m;
  // The cubes lie differently each time, so that no edge crosses between them in every pass.
  auto next_pass = [&, passes = 0.f](CostRange costs, const Envelope* envelope) mutable {
    collapse_in_cubes(surface, cube_m, ++passes / std::numbers::phi_v<float> * cube_m, costs, envelope);
  };
  split_pinches(surface);
  next_pass(kTilePasses.back(), nullptr);  // for the seams
  if (kind == SceneKind::kPlace) drop_specks(surface);
  const FogFigures figures = is_interior ? clear_fog(surface, fog) : FogFigures{};
  const Envelope envelope = flatten_in_envelope(surface, edge_m, kind, is_interior);
  const float share = is_interior ? kIndoorCostShare : 1;
  for (std::size_t pass = 0; pass < kPolishPasses.size(); ++pass) {
    if (pass + 1 == kPolishPasses.size()) extend_planes(surface);
    if (kind == SceneKind::kPlace) cut_handles(surface);
    retriangulate_planes(surface, Flips::kWithinPlanes);
    forget_planes(surface);
    next_pass({share * kPolishPasses[pass].first, share * kPolishPasses[pass].last}, &envelope);
    if (is_interior && pass + 3 >= kPolishPasses.size()) press_thresholds(surface);
  }
  retriangulate_planes(surface, Flips::kAlsoBetweenPlanes);
  bring_forward(surface);
  make_sound(surface, kind, 1, kind == SceneKind::kPlace ? &envelope : nullptr);
  return figures;
}

void make_sound(Simplifiable& surface, SceneKind kind, float slack, const Envelope* envelope) {
  split_pinches(surface);
  if (kind == SceneKind::kPlace) drop_specks(surface);  // which would only make work
  untangle(surface, slack, kind == SceneKind::kPlace, envelope);
  if (kind == SceneKind::kPlace) drop_specks(surface);
}

}  // namespace groundwork::collide
