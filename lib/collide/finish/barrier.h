#pragma once

#include <span>

#include "groundwork/core/agent.h"
#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

// A plumb fence, facing inward, wherever an agent that sets out from one of the starts could leave the mesh and fall
// into nothing. Drops onto another floor stay open. All is in Z-up metres.
Mesh barrier_around(const Mesh& mesh, std::span<const Vec3> starts, const Agent& agent);

}  // namespace groundwork::collide
