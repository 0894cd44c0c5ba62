#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "groundwork/mesh/mesh.h"
#include "groundwork/tiles/grid.h"

namespace groundwork::tiles {

// An index into TileSet::oriented.
using TileId = std::uint16_t;
inline constexpr std::size_t kMostOrientedTiles = 8192;

enum class Adjacency { kColours, kSockets, kPairs };

// What the library's own writers and solver keep of a set.
struct Dressing;
struct Prop;
struct TiledStyle;
struct WorldRules;

// A tile as the designer gave it.
struct Tile {
  std::string name;
  Int3 cells{1, 1, 1};
  std::filesystem::path mesh_file;  // may be empty; of a tile of several meshes, the first
  Mesh mesh;                        // Z-up metres, from the low corner of the tile's box; with its first variant
  Transform from_mesh_file;         // from the file's stored coordinates to those of `mesh`
  std::optional<std::uint32_t> tiled_id;
  // For each orientation, the first of its oriented tiles, or -1. Merged duplicates share one.
  std::array<int, 8> first_oriented{-1, -1, -1, -1, -1, -1, -1, -1};
  std::shared_ptr<const Dressing> dressing = {};  // its meshes with their materials, its variants and its props
  std::vector<std::uint32_t> tiled_layers = {};   // its value in each layer of a Tiled map
};

// What one cell can hold.
struct OrientedTile {
  int tile = 0;
  int orientation = 0;              // `orientation % 4` quarter turns anticlockwise; then, from 4 on, a mirror in x
  int part = 0;                     // which cell of a tile of several, by index_of in the turned tile
  double weight = 1;                // 0: placed only where a constraint names it
  Raster look;                      // of TileSet::tile_size; without voxels if the set has no images or models
  std::uint8_t walkable_sides = 0;  // a bit for each side
  std::uint8_t inner_sides = 0;     // where another part of the same tile must follow
  std::uint8_t barred_edges = 0;    // the sides of a world at which it may not lie
  std::array<std::string, 6> sockets = {};  // to be shown; a list has bars between its names
};

struct TileSet {
  std::filesystem::path file;
  std::vector<std::filesystem::path> files;  // all that was read
  std::filesystem::path tiled_file;          // the .tsx that Tile::tiled_id refers to
  int dimensions = 2;
  Adjacency adjacency = Adjacency::kColours;
  Int3 tile_size{};            // in pixels or voxels; zeros if tiles have neither
  bool shared_border = false;  // neighbours overlap by one layer
  Vec3 cell_size_m{1, 1, 1};
  std::vector<Tile> tiles;
  std::vector<OrientedTile> oriented;
  // For each of the six sides and each oriented tile, words() words with a bit for every tile that may lie there.
  std::vector<std::uint64_t> neighbour_bits;
  std::map<std::string, std::vector<int>, std::less<>> groups = {};  // of indices into `tiles`
  std::vector<std::shared_ptr<const Prop>> props = {};
  std::shared_ptr<const WorldRules> rules = {};  // null if it was not read from a file
  std::shared_ptr<const TiledStyle> tiled_style = {};
  std::vector<std::string> warnings = {};  // such as a missing texture

  std::size_t words() const { return (oriented.size() + 63) / 64; }
  const std::uint64_t* neighbours(std::size_t tile, int side) const {
    return &neighbour_bits[(side * oriented.size() + tile) * words()];
  }
  bool fits(std::size_t tile, int side, std::size_t other) const {
    return neighbours(tile, side)[other / 64] >> other % 64 & 1;
  }
};

// Reads a file of schemas/tileset.schema.json, with its images, models and meshes. Throws kBadInput.
TileSet read_tileset(const std::filesystem::path& path);
// The same for text that is, or will be, at `path`.
TileSet parse_tileset(std::string_view json, const std::filesystem::path& path);

// How many ordered pairs may follow each other along the axis.
std::size_t count_pairs(const TileSet& set, int axis);

// Such as "road", "road@1" for an orientation and "hall@1#2" for a part.
std::string name_of(const TileSet& set, std::size_t tile);

// The oriented tiles that a list such as "grass,road@1,wall*,!wall_end" stands for, in rising order. A bare name or a
// group is every orientation, `*` is any text, and `!` takes tiles out again. Throws kUsage for an entry that matches
// nothing.
std::vector<TileId> select_tiles(const TileSet& set, std::string_view list);

}  // namespace groundwork::tiles
