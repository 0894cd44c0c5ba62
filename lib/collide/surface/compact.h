#pragma once

#include "surface/marching_cubes.h"

namespace groundwork::collide {

// Where a slanted surface passes close to a voxel, marching cubes puts two or three vertices around it. This joins them
// at their middle, as Moore and Warren's compact cubes do, which takes away the slivers and a third of all the work
// that follows. Vertices that are `held`, and those on both sides of something thin, stay apart.
void compact_cubes(MarchedMesh& marched, const std::vector<std::uint8_t>& held);

}  // namespace groundwork::collide
