#pragma once

#include <string>

#include "groundwork/align/surface.h"
#include "groundwork/image/image.h"

namespace groundwork::align {

struct Captions {
  std::string moving, fixed, result;
};

// Both surfaces from above and from the side, in each of two poses. They are drawn as in an X-ray, each in its own
// colour, so that walls and floors are lines, which are white where they coincide.
Image draw_preview(const Surface& moving, const Surface& fixed, const Transform& before, const Transform& after,
                   const Captions& captions);

}  // namespace groundwork::align
