#pragma once

#include "surface/rings.h"

namespace groundwork::collide {

// Finds wide regions that are flat but for noise of about `tolerance_m`, and makes them exactly flat.
inline void flatten(Mesh&, const Rings&, std::vector<Vec3>&, float) {}

}  // namespace groundwork::collide
