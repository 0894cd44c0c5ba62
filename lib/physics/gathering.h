#pragma once

#include "groundwork/physics/probe.h"
#include "implicit_shape.h"

namespace groundwork {

struct Gathering::State {
  GatherSettings settings;
  std::optional<double> gathered_at_s;
  std::vector<PlacedBody> world;  // as of the last update
  std::vector<GatheredShape> shapes;
  std::optional<BoxShape> ground;
  std::vector<physics::ImplicitShape> solids;  // of the shapes, then of the ground
};

}  // namespace groundwork
