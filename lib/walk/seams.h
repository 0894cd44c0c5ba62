#pragma once

#include "groundwork/mesh/mesh.h"

namespace groundwork::walking {

// Neighbouring tiles put different vertices on their common border. This gives both sides the same ones, so that an
// island is connected as a plain mesh too, once welded. Vertices further apart in height than `step_m` stay apart.
Mesh with_tile_seams_joined(Mesh surface, float tile_m, float step_m);

}  // namespace groundwork::walking
