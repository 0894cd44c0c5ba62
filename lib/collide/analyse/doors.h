#pragma once

#include "analyse/surfels.h"

namespace groundwork::collide {

// The usual height of the doorways on the floor of a room that was stood upright, or 0 if it has none.
float find_door_height(const std::vector<Surfel>& upright, float room_height);

}  // namespace groundwork::collide
