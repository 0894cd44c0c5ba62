#pragma once

#include "surface/marching_cubes.h"

namespace groundwork::collide {

// Keeps the triangles at a marked vertex, or up to `rings` edges from one, and the small gaps between them. A gap's
// size is in vertices of grade 0.
void keep_around(MarchedMesh& marched, std::vector<std::uint8_t> marked, int rings, std::size_t largest_gap_vertices);

}  // namespace groundwork::collide
