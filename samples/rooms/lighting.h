#pragma once

#include <vector>

#include "blocks.h"

namespace groundwork::samples {

// The light that reaches a surface, as a factor for each of red, green and blue: soft light that fades in corners, and
// the lamp nearest in x, with the shadows of the solid blocks.
Vec3 light_at(Vec3 point, Vec3 normal, const std::vector<Block>& blocks, const std::vector<Vec3>& lamps);

}  // namespace groundwork::samples
