#pragma once

#include <filesystem>

#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

// The finest voxel whose level set takes no more than a gigabyte or two.
float finest_level_set_voxel_m(const Mesh& mesh);

// Writes the signed distance to a mesh in metres, as an OpenVDB level set named "surface". It is positive in free
// space. A closed part is solid, and any other stands for a slab behind it. Throws kResource.
void write_level_set(const std::filesystem::path& path, const Mesh& mesh, float voxel_m);

}  // namespace groundwork::collide
