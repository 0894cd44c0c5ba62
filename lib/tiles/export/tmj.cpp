#include "export/looks.h"
#include "export/writers.h"
#include "groundwork/containers/json.h"
#include "groundwork/core/files.h"
#include "groundwork/core/lists.h"
#include "groundwork/core/names.h"
#include "groundwork/image/png.h"
#include "set/paths.h"
#include "set/rasters.h"
#include "tiled/style.h"

namespace groundwork::tiles {
namespace {

// Tiled's flip bits for each orientation.
constexpr std::array<std::uint32_t, 8> kFlips{0,          0x60000000, 0xc0000000, 0xa0000000,
                                              0x80000000, 0xe0000000, 0x40000000, 0x20000000};

std::string member(const char* key, std::size_t value) {
  return json_string(key) + ": " + std::to_string(value) + ", ";
}

// Returns the members of the map's tile set.
std::string write_atlas(const std::filesystem::path& path, const Looks& looks) {
  const int count = static_cast<int>(looks.of_tile.size()), columns = static_cast<int>(std::ceil(std::sqrt(count)));
  const Int3 size = looks.size;
  Image atlas(columns * size[0], (count + columns - 1) / columns * size[1], {0, 0, 0, 0});
  for (int tile = 0; tile < count; ++tile) {
    for_each_cell({{}, size}, [&](Int3 at) {
      atlas.at(tile % columns * size[0] + at[0], tile / columns * size[1] + at[1]) = rgba_of(looks.of_tile[tile][at]);
    });
  }
  write_png(path, atlas);
  return member("columns", columns) + member("tilecount", columns * (atlas.height / size[1])) +
         member("tilewidth", size[0]) + member("tileheight", size[1]) + member("margin", 0) + member("spacing", 0) +
         member("imagewidth", atlas.width) + member("imageheight", atlas.height) + R"("name": "tiles", "image": )" +
         json_string(path.filename().string());
}

// The rows of a layer, from the value of each oriented tile.
std::string data_of(const World& world, const std::vector<std::string>& values) {
  std::string text = "\"data\": [";
  for (std::size_t cell = 0; cell < world.cells.size(); ++cell) {
    text.append(cell % world.size[0] == 0 ? "\n  " : "").append(values[world.cells[cell]]) += ',';
  }
  text.back() = ']';
  return text;
}

// Those of `owner` but the named ones, each with a comma behind it.
std::string members_but(const JsonValue& owner, std::initializer_list<std::string_view> others) {
  std::string text;
  for (const std::string& key : owner.keys()) {
    if (std::ranges::count(others, key) == 0 && owner.has(key))
      text.append(json_string(key)).append(": ").append(owner[key].text()) += ", ";
  }
  return text;
}

// With the grid, the tile sets and the layers of the map that the set came from.
std::string styled_map(const std::filesystem::path& path, const TileSet& set, const World& world) {
  const JsonValue& map = set.tiled_style->json;
  const TiledGrid grid = set.tiled_style->grid_of(set, world);
  const std::string size = member("width", world.size[0]) + member("height", world.size[1]);
  const std::vector<JsonValue> layers = map["layers"].items();
  std::string text = R"({"type": "map", "version": "1.10", "infinite": false, "nextobjectid": 1, )" + size +
                     member("nextlayerid", layers.size() + 1) +
                     members_but(map, {"type", "version", "infinite", "nextobjectid", "nextlayerid", "width", "height",
                                       "staggerindex", "tilesets", "layers"});
  if (grid.stagger_axis) text += grid.shifts_first ? R"("staggerindex": "even", )" : R"("staggerindex": "odd", )";
  const auto moved = [&](const JsonValue& entry) { return moved_tileset(entry, entry["firstgid"].whole(), path); };
  text += "\n \"tilesets\": [" + listed(map["tilesets"].items(), ",\n  ", moved) + "],\n \"layers\": [";
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const auto value_of = [&](const OrientedTile& tile) {
      return std::to_string(set.tiles[tile.tile].tiled_layers[layer]);
    };
    text.append(layer > 0 ? ",\n " : "")
        .append(R"({"type": "tilelayer", "x": 0, "y": 0, )")
        .append(member("id", layer + 1))
        .append(size);
    text.append(layers[layer].has("opacity") ? "" : R"("opacity": 1, )")
        .append(layers[layer].has("visible") ? "" : R"("visible": true, )");
    text.append(
        members_but(layers[layer], {"type", "x", "y", "id", "width", "height", "data", "encoding", "compression"}));
    text.append(data_of(world, mapped(set.oriented, value_of))) += '}';
  }
  return text + "]}\n";
}

}  // namespace

std::filesystem::path atlas_beside(const std::filesystem::path& map, const TileSet& set) {
  if (set.tiled_style) return {};
  const auto is_tiled = [](const Tile& tile) { return tile.tiled_id && volume(tile.cells) == 1; };
  if (!set.tiled_file.empty() && std::all_of(set.tiles.begin(), set.tiles.end(), is_tiled)) return {};
  return std::filesystem::path(map).replace_extension(".tiles.png");
}

void write_tmj(const std::filesystem::path& path, const TileSet& set, const World& world) {
  if (set.tiled_style) return write_file(path, styled_map(path, set, world));
  const Looks looks = looks_of(set);
  const std::filesystem::path atlas = atlas_beside(path, set);
  OutputGroup files;
  const std::string tileset =
      atlas.empty() ? R"("source": )" + json_string(path_from(path, set.tiled_file)) : write_atlas(atlas, looks);
  std::vector<std::string> values;
  for (const OrientedTile& tile : set.oriented) {
    values.push_back(std::to_string(atlas.empty() ? (*set.tiles[tile.tile].tiled_id + 1) | kFlips[tile.orientation]
                                                  : values.size() + 1));
  }
  const std::string size = member("width", world.size[0]) + member("height", world.size[1]);
  std::string text = R"({"type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down",)"
                     "\n \"infinite\": false, " +
                     size + member("tilewidth", looks.pitch[0]) + member("tileheight", looks.pitch[1]) +
                     "\"nextlayerid\": 2, \"nextobjectid\": 1,\n \"tilesets\": [{\"firstgid\": 1, " + tileset +
                     "}],\n" + R"( "layers": [{"type": "tilelayer", "id": 1, "name": "world", "x": 0, "y": 0, )" +
                     size + R"("opacity": 1, "visible": true, )";
  write_file(path, text += data_of(world, values) + "}]}\n");
  files.commit();
}

}  // namespace groundwork::tiles
