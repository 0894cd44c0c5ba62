#pragma once

#include "groundwork/collide/survey.h"
#include "groundwork/geometry/plane_grower.h"
#include "simplify/simplifiable.h"

namespace groundwork::collide {

struct PlaneRegions {
  std::vector<Plane> planes;
  std::vector<float> bands;                // by plane: how many tolerances its noise goes to either side
  std::vector<std::uint32_t> of_triangle;  // or kNoRegion
};

// Finds the floors, walls, ceilings, treads and table tops, with the noise on them. Ground that is curved is left out.
// Z is up. An interior was built flat, so more of its relief counts as noise. So were the walls of any place.
// Any planes that the surface has already come first, with their triangles.
PlaneRegions find_plane_regions(const Simplifiable& surface, SceneKind kind, bool is_interior);

}  // namespace groundwork::collide
