// Tiled maps. A tile is what one cell holds in all the layers together.
#include <climits>

#include "groundwork/core/lists.h"
#include "groundwork/core/names.h"
#include "learn/example.h"
#include "set/paths.h"
#include "solve/regions.h"
#include "tiled/style.h"

namespace groundwork::tiles {
namespace {

constexpr std::size_t kMostValues = 1 << 26;  // in all the layers of a map

struct Patch {
  Region region;
  std::vector<std::uint32_t> values;
};

// With what it inherits from its groups.
struct MapLayer {
  std::string name;
  bool is_visible = true;
  double opacity = 1;
  std::array<double, 2> offset{};
  std::optional<JsonValue> json{};
};

class MapReader {
 public:
  explicit MapReader(Draft& draft) : draft_(draft) {}

  void read(const std::filesystem::path& file) {
    const JsonValue map = read_tiled(file);
    if (!map.has("layers")) map.fail("is not a Tiled map");
    if (!first_) first_ = map;
    if (!(TiledGrid(map) == TiledGrid(*first_))) map.fail("has another grid than " + first_->file().string());
    std::vector<MapLayer> layers;
    flatten(map, {}, layers);
    if (layers.empty()) map["layers"].fail("has no layer of tiles");
    for (std::size_t i = layers_.size(); i < layers.size(); ++i) layers_.push_back(layers[i]);
    std::size_t room = kMostValues;
    const auto patches = mapped(layers, [&](const MapLayer& layer) { return patches_of(*layer.json, room); });
    add_example(map, patches, number_tilesets(map));
  }

  Lesson finish() {
    const TiledGrid grid(*first_);
    lesson_.stagger_axis = grid.stagger_axis;
    lesson_.shifts_first = grid.shifts_first;
    lesson_.tiles.resize(stacks_.size());
    for (const auto& [stack, index] : stacks_) {
      std::vector<std::uint32_t> values = stack;
      values.resize(layers_.size());
      lesson_.tiles[index] = {
          stack.empty() ? "empty" : listed(stack, "+", name_of_value),
          {{"tiled_layers", json_list(mapped(values, [](std::uint32_t value) { return std::to_string(value); }))}}};
    }
    Draft::Members members;
    for (const char* key : {"orientation", "renderorder", "tilewidth", "tileheight", "staggeraxis", "staggerindex",
                            "hexsidelength", "backgroundcolor", "properties"}) {
      if (first_->has(key)) members.emplace_back(key, (*first_)[key].text());
    }
    members.emplace_back("tilesets", json_list(tilesets_));
    members.emplace_back("layers", json_list(mapped(layers_, text_of_layer)));
    draft_.set("tiled_map", json_object(members));
    return std::move(lesson_);
  }

 private:
  // By a tile set's first number in one map, its first in the set.
  using Numbering = std::map<std::uint32_t, std::uint32_t, std::greater<>>;

  static std::string name_of_value(std::uint32_t value) {
    std::string name = std::to_string(value & ~kTiledFlips);
    for (int bit = 0; bit < 4; ++bit) {
      if (value >> (31 - bit) & 1) name += "hvdr"[bit];
    }
    return name;
  }

  static std::string text_of_layer(const MapLayer& layer) {
    Draft::Members members{{"name", json_string(layer.name)},
                           {"visible", layer.is_visible ? "true" : "false"},
                           {"opacity", to_text(layer.opacity)}};
    for (int axis = 0; axis < 2; ++axis) {
      if (layer.offset[axis] != 0) members.emplace_back(axis == 0 ? "offsetx" : "offsety", to_text(layer.offset[axis]));
    }
    for (const char* key : {"class", "tintcolor", "parallaxx", "parallaxy", "properties"}) {
      if (layer.json->has(key)) members.emplace_back(key, (*layer.json)[key].text());
    }
    return json_object(members);
  }

  void flatten(const JsonValue& owner, const MapLayer& parent, std::vector<MapLayer>& layers) {
    for (const JsonValue& json : owner.items_of("layers")) {
      const auto offset = [&](const char* key) { return std::clamp(number_or(json, key, 0), -1e6, 1e6); };
      const MapLayer layer{text_or(json, "name", ""),
                           parent.is_visible && (!json.has("visible") || json["visible"].boolean()),
                           parent.opacity * std::clamp(number_or(json, "opacity", 1), 0.0, 1.0),
                           {parent.offset[0] + offset("offsetx"), parent.offset[1] + offset("offsety")},
                           json};
      const std::string type = text_or(json, "type", "tilelayer");
      if (type == "group") {
        flatten(json, layer, layers);
      } else if (type == "tilelayer") {
        layers.push_back(layer);
      } else {
        draft_.warnings.push_back(json.file().string() + ": the layer " + quote(layer.name) +
                                  " holds no grid of tiles, and is left out");
      }
    }
  }

  static std::vector<Patch> patches_of(const JsonValue& layer, std::size_t& room) {
    const auto patch_of = [&](const JsonValue& json) {
      Patch patch{{{}, {0, 0, 1}}, {}};
      for (int axis = 0; axis < 2; ++axis) {
        patch.region.low[axis] = static_cast<int>(std::clamp(number_or(json, axis == 0 ? "x" : "y", 0), -1e8, 1e8));
        patch.region.end[axis] =
            patch.region.low[axis] + static_cast<int>(json[axis == 0 ? "width" : "height"].whole(1 << 20));
      }
      const std::size_t count = volume(patch.region.size());
      if (count > room) json.fail("the map has over " + with_commas(kMostValues) + " cells in its layers");
      room -= count;
      patch.values = read_layer_data(layer, json["data"], count);
      return patch;
    };
    return layer.has("data") ? std::vector{patch_of(layer)} : mapped(layer.items_of("chunks"), patch_of);
  }

  // The first map keeps its numbers. Others get those of the same tile sets, or new ones.
  Numbering number_tilesets(const JsonValue& map) {
    Numbering numbering;
    for (const JsonValue& entry : map.items_of("tilesets")) {
      const auto own = static_cast<std::uint32_t>(entry["firstgid"].whole(~kTiledFlips));
      const auto [known, is_new] =
          first_gids_.emplace(moved_tileset(entry, 0, draft_.output()), lesson_.examples.empty() ? own : next_gid_);
      numbering[own] = known->second;
      if (!is_new) continue;
      tilesets_.push_back(moved_tileset(entry, known->second, draft_.output()));
      const JsonValue json = TiledTileset(entry).json();
      std::uint64_t count = json.whole_or("tilecount", 1 << 16);
      for (const JsonValue& tile : json.items_of("tiles")) count = std::max(count, tile["id"].whole() + 1);
      if (known->second + count > ~kTiledFlips) entry.fail("has too many tiles");
      next_gid_ = std::max<std::uint32_t>(next_gid_, known->second + count);
    }
    return numbering;
  }

  // An infinite map ends with its paint. It starts on an even cell, which keeps its rows' stagger.
  static Region extent_of(const JsonValue& map, const std::vector<std::vector<Patch>>& layers) {
    const bool is_infinite = map.has("infinite") && map["infinite"].boolean();
    Region extent{{INT_MAX, INT_MAX, 0}, {INT_MIN, INT_MIN, 1}};
    for (const auto& patches : layers) {
      for (const Patch& patch : patches) {
        std::size_t index = 0;
        for_each_cell(patch.region, [&](Int3 at) {
          if (patch.values[index++] == 0 && is_infinite) return;
          for (int axis = 0; axis < 2; ++axis) {
            extent.low[axis] = std::min(extent.low[axis], at[axis]);
            extent.end[axis] = std::max(extent.end[axis], at[axis] + 1);
          }
        });
      }
    }
    if (extent.low[0] == INT_MAX) map.fail("has no cells");
    if (const auto axis = TiledGrid(map).stagger_axis) extent.low[*axis] &= ~1;
    if (1.0 * extent.size()[0] * extent.size()[1] * layers.size() > kMostValues)
      map.fail("spans over " + with_commas(kMostValues) + " cells in its layers");
    return extent;
  }

  void add_example(const JsonValue& map, const std::vector<std::vector<Patch>>& layers, const Numbering& numbering) {
    const Region extent = extent_of(map, layers);
    std::vector<std::uint32_t> values(volume(extent.size()) * layers.size());
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
      for (const Patch& patch : layers[layer]) {
        std::size_t index = 0;
        for_each_cell(patch.region, [&](Int3 at) {
          const std::uint32_t value = patch.values[index++], gid = value & ~kTiledFlips;
          if (gid == 0) return;
          const auto owner = numbering.lower_bound(gid);
          if (owner == numbering.end()) map.fail("no tile set holds tile " + std::to_string(gid));
          values[index_of(difference(at, extent.low), extent.size()) * layers.size() + layer] =
              value - owner->first + owner->second;
        });
      }
    }
    Example& example = lesson_.examples.emplace_back(Example{extent.size(), {}});
    for (auto first = values.begin(); first != values.end(); first += layers.size()) {
      std::vector<std::uint32_t> stack(first, first + layers.size());
      while (!stack.empty() && stack.back() == 0) stack.pop_back();
      example.cells.push_back(stacks_.try_emplace(stack, stacks_.size()).first->second);
    }
  }

  Draft& draft_;
  Lesson lesson_;
  std::optional<JsonValue> first_;
  std::vector<MapLayer> layers_;
  std::vector<std::string> tilesets_;
  std::map<std::string, std::uint32_t> first_gids_;
  std::uint32_t next_gid_ = 1;
  std::map<std::vector<std::uint32_t>, int> stacks_;  // without the empty layers on top
};

}  // namespace

Lesson read_tiled_maps(const Paths& files, Draft& draft) {
  MapReader reader(draft);
  for (const std::filesystem::path& file : files) reader.read(file);
  return reader.finish();
}

}  // namespace groundwork::tiles
