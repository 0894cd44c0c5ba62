#pragma once

#include "field/gaussian.h"
#include "schedule/stages.h"
#include "simplify/simplify.h"
#include "surface/resolution.h"

namespace groundwork::collide {

struct ObjectSurface {
  Simplifiable surface;  // in the working frame
  Resolution resolution;
  std::size_t floaters = 0;
};

// The closed outer surface of a scene without a floor.
ObjectSurface surface_of_object(const Gaussians& gaussians, const WorkingFrame& frame,
                                const CollisionSettings& settings, Stages::Track& track);

}  // namespace groundwork::collide
