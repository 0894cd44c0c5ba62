#pragma once

#include <optional>

#include "space/floors.h"
#include "survey/workspace.h"

namespace groundwork::collide {

// A scene's free space and floors, on a grid of about 10 cm, with the holes in the floors sealed.
struct Place {
  BitGrid solid;
  BitGrid dense;  // the core of the solid cells, without the halo that blur gives to opaque things
  Footholds footholds;
  Floors floors;
  double sealed_m2 = 0;
};

// Adds the patches that seal the floors to the workspace's Gaussians. Gives nothing if there is no floor to speak of.
// Throws kUsage if there is none at the start.
std::optional<Place> survey_place(Workspace& space, const SurveySettings& settings);

// A level disc for one column of a grid. Side by side, such discs make a sheet of that optical depth.
Gaussian floor_tile(Vec3 centre, float cell_m, float optical_depth);

}  // namespace groundwork::collide
