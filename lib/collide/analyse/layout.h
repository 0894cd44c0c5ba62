#pragma once

#include "analyse/orientation.h"

namespace groundwork::collide {

enum class Layout { kInterior, kOpenGround, kObjectOnGround, kObject };

// By the proportions of surfels that were stood upright. The unit counts only for a box that is bare inside.
Layout layout_of(const std::vector<Surfel>& upright, const OrientationFit& fit, double metres_per_unit);

}  // namespace groundwork::collide
