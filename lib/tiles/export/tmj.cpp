#include "export/looks.h"
#include "groundwork/containers/json.h"
#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "set/paths.h"
#include "set/rasters.h"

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

}  // namespace

std::filesystem::path atlas_beside(const std::filesystem::path& map, const TileSet& set) {
  const auto is_tiled = [](const Tile& tile) { return tile.tiled_id && volume(tile.cells) == 1; };
  if (!set.tiled_file.empty() && std::all_of(set.tiles.begin(), set.tiles.end(), is_tiled)) return {};
  return std::filesystem::path(map).replace_extension(".tiles.png");
}

void write_tmj(const std::filesystem::path& path, const TileSet& set, const World& world) {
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
                     size + R"("opacity": 1, "visible": true, "data": [)";
  for (std::size_t cell = 0; cell < world.cells.size(); ++cell) {
    text.append(cell % world.size[0] == 0 ? "\n  " : "").append(values[world.cells[cell]]) += ',';
  }
  text.pop_back();
  write_file(path, text += "]}]}\n");
  files.commit();
}

}  // namespace groundwork::tiles
