#pragma once

#include "groundwork/mesh/mesh.h"
#include "navigation/place.h"

namespace groundwork::collide {

// A fence, facing inward, wherever someone could step off the floors into nothing. Drops onto another floor stay open.
Mesh barrier_around(const Place& place, const Agent& agent);

}  // namespace groundwork::collide
