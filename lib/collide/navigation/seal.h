#pragma once

#include "navigation/floors.h"

namespace groundwork::collide {

// Points, one a column, where a floor is missing: between floors of one level or between a floor and a wall, with no
// other floor below. A stairwell has one, and stays open; a reflection is not one.
std::vector<Vec3> find_floor_holes(const Spans& spans, const Floors& floors, const SurveyField& field);

}  // namespace groundwork::collide
