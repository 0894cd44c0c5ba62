#include "tiled/style.h"

#include "groundwork/core/lists.h"
#include "set/images.h"

namespace groundwork::tiles {
namespace {

int offset_in(const JsonValue& owner, std::string_view key) {
  return static_cast<int>(std::round(std::clamp(number_or(owner, key, 0), -1e6, 1e6)));
}

// On a hexagonal map the two lower bits are turns of 60 and 120 degrees clockwise.
Raster flipped(const Raster& source, std::uint32_t value, bool is_hexagonal) {
  const bool swaps = !is_hexagonal && (value >> 29 & 1);
  const float angle = is_hexagonal ? ((value >> 29 & 1) + 2 * (value >> 28 & 1)) * 1.04719755f : 0;
  Raster result(swaps ? Int3{source.size[1], source.size[0], 1} : source.size);
  for_each_cell({{}, result.size}, [&](Int3 at) {
    const float u = at[0] + 0.5f - result.size[0] / 2.0f, v = at[1] + 0.5f - result.size[1] / 2.0f;
    Int3 from{static_cast<int>(std::floor(u * std::cos(angle) + v * std::sin(angle) + result.size[0] / 2.0f)),
              static_cast<int>(std::floor(v * std::cos(angle) - u * std::sin(angle) + result.size[1] / 2.0f)), 0};
    if (value >> 31 & 1) from[0] = result.size[0] - 1 - from[0];
    if (value >> 30 & 1) from[1] = result.size[1] - 1 - from[1];
    if (swaps) std::swap(from[0], from[1]);
    if (Region{{}, source.size}.contains(from)) result[at] = source[from];
  });
  return result;
}

void draw_over(Image& image, const Raster& sprite, std::int64_t left, std::int64_t top, float opacity) {
  for_each_cell({{}, sprite.size}, [&](Int3 at) {
    const std::int64_t x = left + at[0], y = top + at[1];
    const Rgba over = rgba_of(sprite[at]);
    const float share = over.a / 255.0f * opacity;
    if (x < 0 || y < 0 || x >= image.width || y >= image.height || share == 0) return;
    Rgba& pixel = image.at(x, y);
    const float rest = pixel.a / 255.0f * (1 - share);
    const auto mix = [&](int a, int b) {
      return static_cast<std::uint8_t>(std::lround((a * share + b * rest) / (share + rest)));
    };
    pixel = {mix(over.r, pixel.r), mix(over.g, pixel.g), mix(over.b, pixel.b),
             static_cast<std::uint8_t>(std::lround(255 * (share + rest)))};
  });
}

}  // namespace

TiledGrid::TiledGrid(const JsonValue& map)
    : orientation(text_or(map, "orientation", "orthogonal")),
      cell{static_cast<int>(map["tilewidth"].whole(4096)), static_cast<int>(map["tileheight"].whole(4096))} {
  if (cell[0] == 0 || cell[1] == 0) map.fail("its cells have no size");
  if (orientation == "orthogonal" || orientation == "isometric") return;
  if (orientation != "staggered" && orientation != "hexagonal")
    map["orientation"].fail("expected orthogonal, isometric, staggered or hexagonal, not " + quote(orientation));
  stagger_axis = text_or(map, "staggeraxis", "y") == "x" ? 0 : 1;
  shifts_first = text_or(map, "staggerindex", "odd") == "even";
  if (orientation == "hexagonal" && map.has("hexsidelength"))
    hex_side = static_cast<int>(map["hexsidelength"].whole(4096));
}

std::array<std::int64_t, 2> TiledGrid::corner_of(Int3 at, Int3 size) const {
  const std::int64_t x = at[0], y = at[1];
  if (orientation == "isometric") return {(x - y + size[1] - 1) * cell[0] / 2, (x + y) * cell[1] / 2};
  std::array<std::int64_t, 2> corner{x * cell[0], y * cell[1]};
  if (!stagger_axis) return corner;
  const int axis = *stagger_axis;
  corner[axis] = std::int64_t{at[axis]} * ((cell[axis] + hex_side) / 2);
  if ((at[axis] % 2 == 0) == shifts_first) corner[1 - axis] += cell[1 - axis] / 2;
  return corner;
}

std::array<std::int64_t, 2> TiledGrid::pixels_in(Int3 size) const {
  std::array<std::int64_t, 2> most{};
  for (const int x : {std::max(size[0] - 2, 0), size[0] - 1}) {
    for (const int y : {0, std::max(size[1] - 2, 0), size[1] - 1}) {
      for (int axis = 0; axis < 2; ++axis)
        most[axis] = std::max(most[axis], corner_of({x, y, 0}, size)[axis] + cell[axis]);
    }
  }
  return most;
}

TiledStyle::TiledStyle(const JsonValue& map, const std::vector<JsonValue>& tiles,
                       std::vector<std::filesystem::path>& files)
    : json(map), grid(map), look_size{grid.cell[0], grid.cell[1], 1} {
  for (const JsonValue& layer : map["layers"].items()) {
    const bool is_hidden = layer.has("visible") && !layer["visible"].boolean();
    layers.push_back({is_hidden ? 0 : static_cast<float>(std::clamp(number_or(layer, "opacity", 1), 0.0, 1.0)),
                      {offset_in(layer, "offsetx"), offset_in(layer, "offsety")}});
  }
  std::map<std::uint64_t, TiledTileset, std::greater<>> tilesets;
  for (const JsonValue& entry : map["tilesets"].items()) {
    tilesets.emplace(entry["firstgid"].whole(), TiledTileset(entry));
    if (entry.has("source")) files.push_back(path_in(entry["source"]));
  }
  std::map<std::filesystem::path, Raster> sheets;
  for (const JsonValue& tile : tiles) {
    for (const std::uint32_t value : layers_of(tile)) {
      if (value == 0 || sprites.contains(value)) continue;
      const auto owner = tilesets.lower_bound(value & ~kTiledFlips);
      if (owner == tilesets.end()) map["tilesets"].fail("none holds tile " + std::to_string(value & ~kTiledFlips));
      const std::uint64_t id = (value & ~kTiledFlips) - owner->first;
      const TiledTileset::Source source = owner->second.source_of(id);
      Raster& sheet = sheets[path_in(source.image)];
      if (sheet.colours.empty())
        sheet = blaming(source.image, [&] { return read_picture(files.emplace_back(path_in(source.image))); });
      if (source.part && (source.part->end[0] > sheet.size[0] || source.part->end[1] > sheet.size[1]))
        source.image.fail("tile " + std::to_string(id) + " lies outside the image of " + text_of(sheet.size, 2, " x "));
      Sprite& sprite = sprites[value];
      sprite.pixels = flipped(source.part ? cut(sheet, *source.part) : sheet, value, grid.orientation == "hexagonal");
      if (source.colour_key) clear_colour(sprite.pixels, *source.colour_key);
      if (const auto offset = owner->second.json().find("tileoffset"))
        sprite.offset = {offset_in(*offset, "x"), offset_in(*offset, "y")};
      for (int axis = 0; axis < 2; ++axis) look_size[axis] = std::max(look_size[axis], sprite.pixels.size[axis]);
    }
  }
}

std::vector<std::uint32_t> TiledStyle::layers_of(const JsonValue& tile) const {
  if (tile["tiled_layers"].size() != layers.size())
    tile["tiled_layers"].fail("needs a value for each layer of the map");
  return read_layer_data(tile, tile["tiled_layers"], layers.size());
}

Raster TiledStyle::look_of(const std::vector<std::uint32_t>& values) const {
  Image image(look_size[0], look_size[1], {0, 0, 0, 0});
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    if (values[layer] == 0) continue;
    const Raster& pixels = sprites.at(values[layer]).pixels;
    draw_over(image, pixels, 0, image.height - pixels.size[1], layers[layer].opacity);
  }
  return raster_of(image);
}

TiledGrid TiledStyle::grid_of(const TileSet& set, const World& world) const {
  TiledGrid result = grid;
  if (grid.stagger_axis) result.shifts_first ^= set.oriented[world.cells[0]].barred_edges >> 2 * *grid.stagger_axis & 1;
  return result;
}

Image TiledStyle::draw(const TileSet& set, const World& world) const {
  const TiledGrid placed = grid_of(set, world);
  const auto corner = [&](std::uint32_t cell) { return placed.corner_of(place_of(cell, world.size), world.size); };
  std::vector<std::uint32_t> order = indices_below(world.cells.size());
  std::ranges::stable_sort(order, {}, [&](std::uint32_t cell) { return corner(cell)[1]; });
  Image image(placed.pixels_in(world.size)[0], placed.pixels_in(world.size)[1], {0, 0, 0, 0});
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    for (const std::uint32_t cell : order) {
      const std::uint32_t value = set.tiles[set.oriented[world.cells[cell]].tile].tiled_layers[layer];
      if (value == 0) continue;
      // A tile stands on the bottom left corner of its cell's box.
      const Sprite& sprite = sprites.at(value);
      const auto at = [&](int axis) { return corner(cell)[axis] + sprite.offset[axis] + layers[layer].offset[axis]; };
      draw_over(image, sprite.pixels, at(0), at(1) + grid.cell[1] - sprite.pixels.size[1], layers[layer].opacity);
    }
  }
  return image;
}

}  // namespace groundwork::tiles
