#pragma once

#include "pieces/dressing.h"

namespace groundwork::tiles {

// The parts with their textures and shadows, from the south and above, on nothing. The longer side has `side_px`.
// The picture also holds `frame`, so that those of one frame have one scale.
Image draw_parts(const Parts& parts, int side_px, const Box& frame = {});

// The same for an upright world.
Image draw_dressed_world(const TileSet& set, const World& world);

}  // namespace groundwork::tiles
