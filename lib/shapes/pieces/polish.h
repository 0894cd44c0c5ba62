#pragma once

#include "distance_field.h"
#include "polytope.h"
#include "sampling.h"

namespace groundwork::shapes {

struct PolishGoal {
  std::size_t max_vertices;
  float first_step;
  bool is_closed;                         // the solid has no backs that hulls may leave bare
  std::vector<float> deepest_sinks;       // how far each sample may stick out of the hulls
  std::vector<std::vector<Vec3>> pinned;  // points that each polytope has to hold
};

// Moves the vertices of the first `movable` polytopes so that the outside of them all lies as close to the surface as
// it can, on either side. A hull through points of the surface errs only outward, or with too few vertices only inward.
void polish(std::vector<Polytope>& polytopes, std::size_t movable, std::span<const SurfaceSample> samples,
            const SignedDistanceField& sdf, const PolishGoal& goal);

}  // namespace groundwork::shapes
