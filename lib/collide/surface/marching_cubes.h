#pragma once

#include "field/density_field.h"
#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

// A vertex lies on an edge of the lattice, at least this share of it from either end.
inline constexpr float kEdgeMargin = 0.02f;
// The ends of the edge that a vertex lies on, from its position in voxels.
inline Coord edge_start(Vec3 vertex) { return floor_int(vertex + all_axes(kEdgeMargin / 2)); }
inline Coord edge_end(Vec3 vertex) { return floor_int(vertex + all_axes(1 - kEdgeMargin / 2)); }

// The surface where the field reaches `level`, facing the lower values. It is open where leaves are missing.
// Vertices that are near in space are near in the array.
Mesh march_cubes(const DensityField& field, float level);

}  // namespace groundwork::collide
