#pragma once

#include "groundwork/collide/generate.h"
#include "simplify/simplify.h"

namespace groundwork::collide {

struct Finished {
  Mesh mesh;
  float slack = 1;  // how many times the tolerance it took to meet max_triangles
};

// The surface with its fence: in stored coordinates, cut to the bounds, edited, and within the budget.
Finished finish(Simplifiable surface, const Mesh& fence, const Transform& to_stored, double metres_per_unit,
                const CollisionSettings& settings);

}  // namespace groundwork::collide
