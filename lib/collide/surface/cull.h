#pragma once

#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

// Keeps the triangles at a marked vertex, or up to `rings` edges from one, and the small gaps between them.
void keep_around(Mesh& mesh, std::vector<std::uint8_t> marked, int rings, std::size_t largest_gap_vertices);

}  // namespace groundwork::collide
