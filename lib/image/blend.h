#pragma once

#include "groundwork/image/draw.h"

namespace groundwork::draw {

inline void blend(Rgba& pixel, Vec3 colour, float share) {
  pixel = to_rgba(mix({pixel.r / 255.0f, pixel.g / 255.0f, pixel.b / 255.0f}, colour, share));
}

}  // namespace groundwork::draw
