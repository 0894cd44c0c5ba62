#pragma once

#include "groundwork/tiles/diagnose.h"

namespace groundwork::tiles {

// For a diagnosis that has all but its mends.
std::vector<Mend> find_mends(const TileSet& set, const Diagnosis& diagnosis);

}  // namespace groundwork::tiles
