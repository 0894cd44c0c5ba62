#pragma once

#include "groundwork/geometry/vectors.h"

namespace groundwork::collide {

// Where a sector or an object is worked on: in metres, with Z up, from the origin to `size_m`.
struct WorkingFrame {
  Transform from_stored;
  Vec3 size_m;
  float splat_scale_m = 0;  // the median of the splats' middle standard deviations
};

}  // namespace groundwork::collide
