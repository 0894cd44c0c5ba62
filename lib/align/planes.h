// Poses from floors and walls. They need no detail, and they include every way in which a room may fit.
#pragma once

#include "cloud.h"

namespace groundwork::align {

// The normal of the broadest sheets, that of the broadest across them, and the third axis.
std::array<Vec3, 3> main_axes(const Cloud& cloud);

// For each of the 24 turns that lay main axes on main axes, the shift and the scale that lay most planes on planes.
std::vector<Transform> poses_from_planes(const Cloud& moving, const Cloud& fixed, bool finds_scale);

}  // namespace groundwork::align
