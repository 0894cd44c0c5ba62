#pragma once

#include "intentions.h"

namespace groundwork::check {

// The area of wall that one ray stands for.
inline constexpr float kWallRowM = 0.2f, kWallSampleM2 = kFloorStepM * kWallRowM;

// Each connected fault, as the ends of its rays, and the largest first.
struct WallFaults {
  std::vector<std::vector<Vec3>> invisible, missing;
};

// Sweeps the body of a player from every standing place to the next, and on to the walls. So one fault in a large scan
// is found and measured, where a share of random sightlines would hide it.
WallFaults find_wall_faults(const TracedScene& scene, const Intentions& intentions, float sparseness);

}  // namespace groundwork::check
