#pragma once

#include "groundwork/collide/generate.h"
#include "simplify/simplifiable.h"

namespace groundwork::collide {

struct FogFigures {
  std::size_t walls = 0, flattened_walls = 0, pads = 0;  // ceilings count as walls
};

// A plain wall gives a trainer nothing to find its depth by, so its splats form a bank of fog, whose front has bulges,
// overhangs and tunnels. This lays such walls of an interior flat, with their floor and ceiling, but for the things
// that are too crisp to be that far off. Z is up, and the surface has no planes yet.
FogFigures clear_fog(Simplifiable& surface, Fog fog);

}  // namespace groundwork::collide
