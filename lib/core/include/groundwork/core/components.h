#pragma once

#include "groundwork/geometry/vectors.h"

namespace groundwork {

// Of a vector's three components.
constexpr float largest(Vec3 v) { return std::max({v.x, v.y, v.z}); }
constexpr float smallest(Vec3 v) { return std::min({v.x, v.y, v.z}); }

}  // namespace groundwork
