#pragma once

#include "groundwork/collide/generate.h"
#include "simplify/simplify.h"

namespace groundwork::collide {

struct Finished {
  Mesh mesh;
  float slack = 1;  // how many times the tolerance it took to meet max_triangles
  std::size_t ramps = 0;
};

// The surface in stored coordinates: cut to the bounds, edited, with its ramps and its fence, and within the budget.
// `standing_places` are in the surface's frame, and tell where players may be.
Finished finish(Simplifiable surface, SceneKind kind, std::span<const Vec3> standing_places, const Transform& to_stored,
                double metres_per_unit, const CollisionSettings& settings);

}  // namespace groundwork::collide
