#pragma once

#include "navigation/visibility.h"
#include "schedule/stages.h"
#include "surface/resolution.h"

namespace groundwork::collide {

// What all the tiles of a sector go by.
struct TileContext {
  const WorkingFrame& frame;
  const Place& place;
  const Visibility& visibility;
  bool keep_all;
};

struct TileSurface {
  Unstitched unstitched;
  std::size_t floaters = 0;
};

// The density in the tile and its halo, as far as it matters to the tile's tier.
DensityField field_of_tile(const Tile& tile, const Gaussians& gaussians, const TileContext& context);

// Deposits, marches, fits and simplifies. The result is in the working frame.
TileSurface surface_of_tile(const Tile& tile, const Gaussians& gaussians, const TileContext& context, float tolerance_m,
                            Stages::Track& track);

// About how much of a tier's surface goes with one span.
double surface_area_m2(const Place& place, const Visibility& visibility, std::size_t span, Tier tier);
// That of the near tier, for all spans.
double near_area_m2(const Place& place, const Visibility& visibility);

}  // namespace groundwork::collide
