#pragma once

#include <vector>

#include "groundwork/core/random.h"
#include "groundwork/walk/walk.h"
#include "tiles.h"

namespace groundwork::walking {

// A connected part of the navigation mesh.
struct Island {
  Mesh surface;
  std::vector<double> area_up_to;  // the running sum over its triangles
  bool holds_a_route = false;

  double area() const { return area_up_to.back(); }
};

// Largest first.
std::vector<Island> find_islands(const dtNavMesh& navmesh);

std::vector<Route> draw_routes(const std::vector<Island>& islands, std::size_t count, Random random);

}  // namespace groundwork::walking
