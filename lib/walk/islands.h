#pragma once

#include <vector>

#include "groundwork/core/random.h"
#include "groundwork/walk/walk.h"
#include "tiles.h"

namespace groundwork::walking {

struct RimPoint {
  Vec3 position;
  Vec3 outward;  // level
};

// A connected part of the navigation mesh.
struct Island {
  Mesh surface;
  std::vector<double> area_up_to;  // the running sum over its triangles
  bool holds_a_route = false;
  std::vector<dtPolyRef> polygons;               // in rising order
  std::vector<std::pair<RimPoint, Vec3>> edges;  // with no polygon beyond: where each starts, and ends

  double area() const { return area_up_to.back(); }
};

// Largest first.
std::vector<Island> find_islands(const dtNavMesh& navmesh);

// The island's corners, and points at most `spacing_m` apart between them.
std::vector<RimPoint> rim_points(const Island& island, float spacing_m);
// A point well inside it.
Vec3 middle_of(const Island& island);

std::vector<Route> draw_routes(const std::vector<Island>& islands, std::size_t count, Random random);

}  // namespace groundwork::walking
