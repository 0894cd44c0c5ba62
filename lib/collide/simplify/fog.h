#pragma once

#include "simplify/simplifiable.h"

namespace groundwork::collide {

// A plain wall gives a trainer nothing to find its depth by, so its splats form a bank of fog, whose front has bulges,
// overhangs and tunnels. This lays such walls and ceilings of an interior flat, but for the patches that are too crisp
// to be that far off their plane. Z is up, and the surface has no planes yet. Returns how many it found.
std::size_t clear_fog(Simplifiable& surface, const FogRule& rule);

}  // namespace groundwork::collide
