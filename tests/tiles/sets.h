#pragma once

#include "groundwork/tiles/generate.h"
#include "support/support.h"

namespace groundwork::test {

inline tiles::TileSet sample_set(const std::string& name) {
  return tiles::read_tileset(source_dir() / "samples/tiles" / name / "tileset.json");
}

// `members` are those of a tileset.json but for its version.
inline tiles::TileSet set_of(const std::string& members, const std::filesystem::path& path = "set.json") {
  return tiles::parse_tileset("{\"version\": 1, " + members + "}", path);
}

inline tiles::GenerateSettings settings_of(tiles::Int3 size, std::uint64_t seed = 0,
                                           const tiles::Neighbourhoods* baked = nullptr) {
  tiles::GenerateSettings settings;
  settings.size = size;
  settings.seed = seed;
  settings.neighbourhoods = baked;
  return settings;
}

}  // namespace groundwork::test
