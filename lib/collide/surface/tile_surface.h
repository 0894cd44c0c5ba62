#pragma once

#include "schedule/stages.h"
#include "surface/tile_field.h"

namespace groundwork::collide {

struct TileSurface {
  Unstitched unstitched;
  std::size_t floaters = 0;
};

// Deposits, marches, fits, and begins to simplify. The result is in the working frame.
TileSurface surface_of_tile(const Tile& tile, Gaussians gaussians, const TileContext& context, Stages::Track& track);

}  // namespace groundwork::collide
