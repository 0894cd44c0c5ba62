#pragma once

#include <vector>

#include "brushes.h"

namespace groundwork::samples {

// The light that reaches a surface, as a factor for each of red, green and blue: soft light that fades in corners, and
// the lamp nearest in x, with the shadows of the solid brushes.
Vec3 light_at(Vec3 point, Vec3 normal, const std::vector<Brush>& brushes, const std::vector<Vec3>& lamps);

}  // namespace groundwork::samples
