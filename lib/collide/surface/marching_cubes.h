#pragma once

#include "field/graded_field.h"
#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

// Where a vertex lies: between a voxel and the next along an axis. At a change of grade, it has the finer one.
struct LatticeEdge {
  std::array<std::int16_t, 3> voxel;
  std::uint8_t axis : 2, grade : 4;
  bool is_nearer_next : 1;  // of the two voxels
  bool touches_matter : 1;  // if not, its solid end is unseen air
};

struct MarchedMesh {
  Mesh mesh;
  std::vector<LatticeEdge> edges;  // by vertex
};

// The surface where the field reaches `level`, facing the lower values. It is open where leaves are missing.
// Cubes join the centres of voxels, whatever their grades, so the surface has no cracks where those change.
// Vertices of one grade that are near in space are near in the array.
MarchedMesh march_cubes(const GradedField& field, float level);

}  // namespace groundwork::collide
