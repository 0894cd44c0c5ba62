#pragma once

#include "groundwork/align/align.h"

namespace groundwork::align {

// Takes a pose that is right to a fraction of `voxel`, in the fixed surface's unit, as far as the points allow.
Transform polished(const Surface& moving, const Surface& fixed, Transform pose, float voxel, const Settings& settings);

}  // namespace groundwork::align
