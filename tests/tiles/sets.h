#pragma once

#include <set>

#include "groundwork/tiles/generate.h"
#include "groundwork/tiles/import.h"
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

inline std::filesystem::path sample_kit(const std::string& name) { return source_dir() / "samples/tiles" / name; }

inline bool fits(const tiles::TileSet& set, const std::string& a, int side, const std::string& b) {
  return set.fits(select_tiles(set, a)[0], side, select_tiles(set, b)[0]);
}

// Throws if none is found.
inline tiles::World world_of(const tiles::TileSet& set, tiles::Int3 size, std::uint64_t seed = 0) {
  const tiles::Generated made = generate(set, settings_of(size, seed));
  if (made.failure || made.dropped_layout)
    throw std::runtime_error(made.failure ? made.failure->cause : "the layout was dropped");
  return made.world;
}

inline const std::string& tile_at(const tiles::TileSet& set, const tiles::World& world, tiles::Int3 at) {
  return set.tiles[set.oriented[world[at]].tile].name;
}

// The centres of the triangles, to the centimetre.
inline std::multiset<tiles::Int3> centres_of(const Mesh& mesh) {
  std::multiset<tiles::Int3> centres;
  for (const Triangle& t : mesh.triangles) {
    const Vec3 centre = (mesh.vertices[t[0]] + mesh.vertices[t[1]] + mesh.vertices[t[2]]) * 100;
    centres.insert({int(std::lround(centre.x)), int(std::lround(centre.y)), int(std::lround(centre.z))});
  }
  return centres;
}

}  // namespace groundwork::test
