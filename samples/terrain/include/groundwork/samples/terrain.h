#pragma once

#include "groundwork/mesh/mesh.h"

namespace groundwork::samples {

// Of gentle hills, between -2 and 2 m.
float terrain_height(float x, float y);

// Those hills from (0, 0) to (side, side), +z up, as 2 × quads_across² triangles on a jittered grid.
Mesh make_terrain(float side_m, int quads_across);

}  // namespace groundwork::samples
