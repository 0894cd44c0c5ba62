#pragma once

#include <span>

#include "groundwork/mesh/mesh.h"

namespace groundwork::mesh_io {

// Adds a polygon of the mesh's vertices, convex or not, as triangles. One of under three corners adds nothing.
// `places`, if given, gets each triangle again, as places in `corners`.
void add_polygon(Mesh& mesh, std::span<const std::uint32_t> corners, std::vector<Triangle>* places = nullptr);

}  // namespace groundwork::mesh_io
