#pragma once

#include "groundwork/geometry/plane.h"
#include "simplify/simplify.h"

namespace groundwork::collide {

struct FlatRegions {
  std::vector<std::uint32_t> of_vertex;  // or kNoRegion
  std::vector<Plane> planes;
};

// Finds wide regions that stay within `band_m` of a plane, and puts them exactly on it, so that a capsule doesn't
// judder and a crate doesn't rock. Their surroundings follow smoothly. `edge_m` is about the length of an edge.
FlatRegions flatten(Mesh& mesh, const Rings& rings, std::vector<Vec3>& normals, float band_m, float edge_m);

// Simplifying leaves a region's wide triangles hanging from the rounded edge around it. This lays them on its plane.
void lay_flat(Simplifiable& surface, std::span<const Plane> planes, float band_m);

}  // namespace groundwork::collide
