#pragma once

#include <span>

#include "groundwork/core/agent.h"
#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

// A sheet for each flight of stairs near the standing places. It starts on the lower floor, clears the nosings and ends
// on the landing. All is in Z-up metres.
std::vector<Mesh> ramps_over_stairs(const Mesh& mesh, std::span<const Vec3> standing_places, const Agent& agent);

}  // namespace groundwork::collide
