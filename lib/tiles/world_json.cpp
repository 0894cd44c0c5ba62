#include <charconv>
#include <cstring>
#include <map>
#include <utility>

#include "groundwork/containers/json.h"
#include "groundwork/core/files.h"
#include "groundwork/core/text.h"
#include "solve/constraints.h"

namespace groundwork::tiles {
namespace {

std::vector<TileId> read_palette(const JsonValue& list, const TileSet& set, std::vector<std::string>& faults) {
  std::map<std::string_view, const Tile*> named;
  for (const Tile& tile : set.tiles) named[tile.name] = &tile;
  std::vector<TileId> palette;
  for (const JsonValue& entry : list.items()) {
    entry.allow_only({"name", "orientation", "part"});
    const std::string name = entry["name"].string();
    const auto found = named.find(name);
    const int first = found == named.end()
                          ? -1
                          : found->second->first_oriented[entry.has("orientation") ? entry["orientation"].whole(7) : 0];
    const std::uint64_t part = entry.whole_or("part", 0);
    const bool known = first >= 0 && part < volume(found->second->cells);
    palette.push_back(known ? static_cast<TileId>(first + part) : 0);
    faults.push_back(known                  ? ""
                     : found == named.end() ? "unknown tile " + quote(name)
                                            : "the set has no such orientation or part of " + quote(name));
  }
  return palette;
}

}  // namespace

World read_world(const std::filesystem::path& path, const TileSet& set) {
  const JsonValue root = JsonValue::read(path);
  root.allow_only({"$schema", "version", "size", "wrap", "chunk", "seed", "tiles", "cells"});
  if (root["version"].whole() != 1) root["version"].fail("only version 1 is read");
  World world{.size = {1, 1, 1}};
  const JsonValue size = root["size"], cells = root["cells"];
  if (size.size() != 2 && size.size() != 3) size.fail("expected 2 or 3 numbers");
  for (std::size_t axis = 0; axis < size.size(); ++axis)
    world.size[axis] = static_cast<int>(size.at(axis).whole(kMostCells));
  if (cells.size() == 0 || 1.0 * world.size[0] * world.size[1] * world.size[2] != static_cast<double>(cells.size())) {
    cells.fail("has " + with_commas(cells.size()) + " cells, but the size is " + text_of(world.size, 3, " x "));
  }
  if (set.dimensions == 2 && world.size[2] != 1) size.fail("has a height, but the tile set is 2D");
  for (const JsonValue& axis : root.items_of("wrap")) {
    const std::size_t found = std::string_view("xyz", set.dimensions).find(axis.string());
    if (axis.string().size() != 1 || found == std::string_view::npos) axis.fail("is not an axis of this world");
    world.wrap[found] = true;
  }
  if (const auto chunk = root.find("chunk")) {
    const std::vector<double> at = chunk->numbers(2);
    if (std::abs(at[0]) > 1e9 || std::abs(at[1]) > 1e9) chunk->fail("is out of range");
    world.chunk = {static_cast<int>(at[0]), static_cast<int>(at[1])};
  }
  if (const auto seed = root.find("seed")) {
    const char* end = seed->string().data() + seed->string().size();
    const auto parsed = std::from_chars(seed->string().data(), end, world.seed);
    if (parsed.ec != std::errc{} || parsed.ptr != end) seed->fail("expected the digits of a whole number");
  }
  // A tile that has left the set only matters if a cell holds it.
  std::vector<std::string> faults;
  const std::vector<TileId> palette = read_palette(root["tiles"], set, faults);
  if (palette.empty()) root["tiles"].fail("is empty");
  world.cells.resize(cells.size());
  for (std::size_t cell = 0; cell < world.cells.size(); ++cell) {
    const std::size_t entry = cells.at(cell).whole(palette.size() - 1);
    if (!faults[entry].empty()) root["tiles"].at(entry).fail(faults[entry]);
    world.cells[cell] = palette[entry];
  }
  return world;
}

void write_world_json(const std::filesystem::path& path, const TileSet& set, const World& world) {
  validate_world(set, world);
  std::string text =
      "{\n  \"version\": 1,\n  \"size\": [" + text_of(world.size, set.dimensions, ", ") + "],\n  \"wrap\": [";
  for (int axis = 0; axis < 3; ++axis) {
    if (world.wrap[axis]) text += std::string(text.back() == '[' ? "\"" : ", \"") + "xyz"[axis] + '"';
  }
  text += "],\n";
  if (world.chunk) text += "  \"chunk\": [" + text_of({(*world.chunk)[0], (*world.chunk)[1], 0}, 2, ", ") + "],\n";
  if (world.seed != 0) text += "  \"seed\": \"" + std::to_string(world.seed) + "\",\n";
  text += "  \"tiles\": [";
  struct Number {
    std::array<char, 7> digits{};  // and a comma
    std::uint8_t length = 0;
  };
  std::vector<Number> numbers(set.oriented.size());
  for (std::size_t id = 0; id < set.oriented.size(); ++id) {
    const OrientedTile& tile = set.oriented[id];
    text += std::string(id > 0 ? "," : "") + "\n    {\"name\": " + json_string(set.tiles[tile.tile].name) +
            ", \"orientation\": " + std::to_string(tile.orientation) +
            (volume(set.tiles[tile.tile].cells) > 1 ? ", \"part\": " + std::to_string(tile.part) : "") + "}";
    numbers[id].length = (std::to_string(id) + ",").copy(numbers[id].digits.data(), 7);
  }
  text += "\n  ],\n  \"cells\": [";

  OutputFile file(path);
  const std::size_t width = world.size[0];
  for (std::size_t row = 0; row < world.cells.size(); row += width) {
    if (text.size() > 1 << 16) file.write(std::exchange(text, {}));
    text += "\n    ";
    const std::size_t start = text.size();
    text.resize(start + 5 * width + 7);
    char* out = &text[start];
    for (std::size_t cell = row; cell < row + width; ++cell) {
      const Number& number = numbers[world.cells[cell]];
      std::memcpy(out, number.digits.data(), number.digits.size());
      out += number.length;
    }
    text.resize(out - text.data());
  }
  text.pop_back();
  file.write(text + "\n  ]\n}\n");
  file.commit();
}

}  // namespace groundwork::tiles
