#pragma once

#include <optional>

#include "navigation/floors.h"

namespace groundwork::collide {

// A scene's free space and floors, on a grid of about 10 cm, with the holes in the floors sealed.
struct Place {
  BitGrid solid;
  BitGrid dense;  // the core of the solid cells, without the fringe that blur gives to opaque things
  Spans spans;
  Floors floors;
  Gaussians patches = {};  // that seal the holes, one a cell
};

// Takes the grids of `field`. The floors have no area if there is none at the start.
Place survey_place(SurveyField&& field, const Evidence& evidence, const Agent& agent, std::optional<Vec3> start);

// A level disc for one column of a grid. Side by side, such discs make a sheet of that optical depth.
Gaussian floor_disc(Vec3 centre, float cell_m, float optical_depth);

}  // namespace groundwork::collide
