// Rules between neighbours can't say how large a block or a room is. A layout does: it cuts the ground into
// rectangles, and holds each cell to the tiles that carry the lines between them.
#pragma once

#include "groundwork/core/random.h"
#include "groundwork/tiles/world.h"
#include "set/world_rules.h"

namespace groundwork::tiles {

// Pins for every cell of a world of one layer. Empty if this try needs a tile that the set lacks, or contradicts
// `given`.
std::optional<std::vector<Pin>> plan_layout(const TileSet& set, const Layout& layout, Int3 size,
                                            const std::vector<Pin>& given, Random& random);

}  // namespace groundwork::tiles
