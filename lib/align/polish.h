#pragma once

#include "groundwork/align/align.h"

namespace groundwork::align {

struct Polished {
  Transform pose;
  std::optional<float> rms;  // as in Fit, but of the scans' own points in smaller voxels
};

// Takes a pose that is right to a fraction of `voxel`, in the fixed surface's unit, as far as the points allow.
Polished polished(const Surface& moving, const Surface& fixed, Transform pose, float voxel, const Settings& settings);

}  // namespace groundwork::align
