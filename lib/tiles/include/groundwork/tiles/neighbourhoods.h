#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "groundwork/tiles/tileset.h"

namespace groundwork::tiles {

inline constexpr int kLargestRadius = 8;

// For each tile, the options that arc consistency leaves in a box of cells around it. That holds wherever the whole
// box lies in the world. A tile that cannot be surrounded has no options at all.
struct NeighbourhoodTable {
  Region box;  // of offsets from the tile
  std::size_t tiles = 0, words = 0;
  std::vector<std::uint64_t> bits;

  // `words` words, with a bit for each option. Those of the next tile follow.
  const std::uint64_t* options(Int3 offset, std::size_t tile) const {
    const Int3 at{offset[0] - box.low[0], offset[1] - box.low[1], offset[2] - box.low[2]};
    return &bits[(index_of(at, box.size()) * tiles + tile) * words];
  }
  bool allows(std::size_t tile, Int3 offset, std::size_t other) const {
    return options(offset, tile)[other / 64] >> other % 64 & 1;
  }
};

struct Neighbourhoods {
  int radius = 0;
  // The whole box first. A 3D set also has its upper half, its lower half and its middle layer, for tiles near the
  // ground or the sky.
  std::vector<NeighbourhoodTable> tables;
};

// 2, or 1 for a set so large that baking would be slow.
int default_radius(const TileSet& set);

// Throws kUsage for a radius outside 1 to kLargestRadius, or tables of over 1 GB.
Neighbourhoods bake(const TileSet& set, int radius);

struct CacheSettings {
  std::optional<int> radius;  // if empty: that of a valid cache, else default_radius
  bool rebuild = false;
};

struct CachedBake {
  Neighbourhoods neighbourhoods;
  std::filesystem::path file;
  bool cached = false;    // it was read, and not baked
  std::string not_saved;  // why the file could not be written, if so
};

// Reads the cache beside the set. If that is missing, stale or damaged, bakes and writes it.
CachedBake load_or_bake(const TileSet& set, const CacheSettings& settings = {});

}  // namespace groundwork::tiles
