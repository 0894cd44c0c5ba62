#pragma once

#include <span>

#include "groundwork/core/agent.h"
#include "groundwork/geometry/grid.h"
#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

// A side of a cell over which the agent can get to where nothing would catch it. It lies one or two cells past
// the edge of the mesh.
struct Brink {
  Coord cell, outward;
  float low_m, high_m;  // how low and how high its feet can be as it crosses
  float ceiling_m;      // a fence that rose past it could stand in the storey above
};

struct Brinks {
  float cell_m = 0;
  std::vector<Brink> all;
};

// Floods a mesh, in Z-up metres, with all the ways in which the agent can run, slide and fall from points on its
// floors. The agent is taken to be a little slimmer and nimbler than it is, so that no way out is missed.
Brinks find_brinks(const Mesh& mesh, std::span<const Vec3> starts, const Agent& agent);

}  // namespace groundwork::collide
