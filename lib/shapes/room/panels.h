#pragma once

#include "distance_field.h"
#include "pieces/patches.h"

namespace groundwork::shapes {

struct PanelSettings {
  float tolerance;
  float thickness;
  float least_area;  // of surface that a box has to cover
  std::size_t most;
};

struct Panels {
  std::vector<BoxShape> boxes;
  Patches rest;  // what they leave uncovered
};

// Covers the large flat parts of a room, +z up, with thin boxes that lie behind the surface. A box may run on under
// furniture and into walls, but never across free space.
Panels find_panels(const Mesh& mesh, const SignedDistanceField& sdf, const PanelSettings& settings);

}  // namespace groundwork::shapes
