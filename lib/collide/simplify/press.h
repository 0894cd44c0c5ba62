#pragma once

#include "simplify/simplifiable.h"

namespace groundwork::collide {

// Lays each vertex whose `plane_of` is not kNoRegion into that plane or one beside it, with sharp creases between them,
// and unfolds overhangs. The surface had no planes, and now has these. Returns, by plane, its vertices that are on no
// crease, border or outline.
std::vector<std::vector<std::uint32_t>> press(Simplifiable& surface, std::vector<Plane> planes,
                                              std::vector<std::uint32_t> plane_of);

}  // namespace groundwork::collide
