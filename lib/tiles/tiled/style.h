// A set's "tiled_map": a Tiled map without its cells, by which worlds are written and drawn.
#pragma once

#include "groundwork/image/image.h"
#include "groundwork/tiles/world.h"
#include "tiled/document.h"

namespace groundwork::tiles {

// Where a map's cells lie.
struct TiledGrid {
  explicit TiledGrid(const JsonValue& map);

  // The top left corner of the box around a cell, in pixels.
  std::array<std::int64_t, 2> corner_of(Int3 cell, Int3 size) const;
  std::array<std::int64_t, 2> pixels_in(Int3 size) const;
  friend bool operator==(const TiledGrid&, const TiledGrid&) = default;

  std::string orientation;
  std::array<int, 2> cell{};
  int hex_side = 0;
  std::optional<int> stagger_axis;  // along which every other row or column is shifted
  bool shifts_first = false;
};

struct TiledStyle {
  // Loads the images that `tiles` show, and adds what it reads to `files`. Throws kBadInput.
  TiledStyle(const JsonValue& map, const std::vector<JsonValue>& tiles, std::vector<std::filesystem::path>& files);

  std::vector<std::uint32_t> layers_of(const JsonValue& tile) const;
  // The layers on top of each other, in a box that holds any tile.
  Raster look_of(const std::vector<std::uint32_t>& values) const;
  // A chunk, or a world that wraps, may start on the other kind of row.
  TiledGrid grid_of(const TileSet& set, const World& world) const;
  Image draw(const TileSet& set, const World& world) const;

  struct Sprite {
    Raster pixels;
    std::array<int, 2> offset{};
  };
  struct Layer {
    float opacity = 1;  // 0 if it is hidden
    std::array<int, 2> offset{};
  };

  JsonValue json;
  TiledGrid grid;
  std::vector<Layer> layers;
  std::map<std::uint32_t, Sprite> sprites;  // by value, with its flips
  Int3 look_size{};
};

}  // namespace groundwork::tiles
