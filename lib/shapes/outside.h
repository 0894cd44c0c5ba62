#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace groundwork::shapes {

// Which nodes of a grid are outside a surface, given their distances to it, with X running fastest. The grid's border
// has to be. A hollow counts as sealed if its mouths are small, so that cracks and missing triangles let no air in.
// Nodes within half a cell of the surface are never outside.
std::vector<std::uint8_t> find_outside(const std::vector<float>& distances, std::array<int, 3> counts, float cell);

}  // namespace groundwork::shapes
