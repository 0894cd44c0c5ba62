#pragma once

#include "analyse/surfels.h"

namespace groundwork::collide {

// The rise of the longest flight of stairs in a scene of that height that was stood upright, or 0 if it has none.
float find_step_rise(const std::vector<Surfel>& upright, float scene_height);

}  // namespace groundwork::collide
