#pragma once

#include "kit/survey.h"

namespace groundwork::tiles {

// If one can walk through the middle of a straight wall that runs along `axis`: what its part needs for that, which
// is nothing, or that a leaf is swung open or left out. Heights are in the piece's own metres.
std::optional<Draft::Members> find_doorway(const Surveyed& wall, int axis, float floor_m, float top_m);

}  // namespace groundwork::tiles
