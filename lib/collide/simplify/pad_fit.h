#pragma once

#include "simplify/pads.h"

namespace groundwork::collide {

// A pad for each wide bank that stands out of a plumb wall so far that a player's eye would be in it. None overlap.
// `fog` are those of the mesh's triangles that belong in the wall.
std::vector<Pad> fit_pads(const Plane& wall, const Mesh& mesh, std::span<const std::uint32_t> fog);

}  // namespace groundwork::collide
