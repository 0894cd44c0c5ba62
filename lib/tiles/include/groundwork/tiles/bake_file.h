#pragma once

#include "groundwork/tiles/neighbourhoods.h"

namespace groundwork::tiles {

// Where load_or_bake keeps the set's cache.
std::filesystem::path bake_path(const TileSet& set);

// The radius of that cache; empty if it is missing, stale or damaged. Writes nothing.
std::optional<int> baked_radius(const TileSet& set);

// Whether the file starts as a cache does, however stale or damaged.
bool is_bake_file(const std::filesystem::path& path);

}  // namespace groundwork::tiles
