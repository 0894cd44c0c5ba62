#include <algorithm>
#include <map>

#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/paths.h"
#include "groundwork/core/text.h"
#include "groundwork/tiles/vox.h"
#include "set/definition.h"
#include "set/images.h"
#include "set/lists.h"
#include "set/rasters.h"
#include "set/read_dressing.h"
#include "set/rule_list.h"
#include "tiled/style.h"

namespace groundwork::tiles {
namespace {

namespace fs = std::filesystem;

bool flag_or(const JsonValue& owner, std::string_view key, bool fallback) {
  const auto value = owner.find(key);
  return value ? value->boolean() : fallback;
}

Int3 read_extent(const JsonValue& json, int highest) {
  if (json.size() != 2 && json.size() != 3) json.fail("expected 2 or 3 numbers");
  Int3 extent{1, 1, 1};
  for (std::size_t axis = 0; axis < json.size(); ++axis) {
    extent[axis] = static_cast<int>(json.at(axis).whole(highest));
    if (extent[axis] == 0) json.at(axis).fail("must be at least 1");
  }
  return extent;
}

class Reader {
 public:
  explicit Reader(JsonValue root) : root_(std::move(root)) {}

  TileSet read() {
    read_settings();
    meshes_.read_props();
    for (const JsonValue& json : root_["tiles"].items()) read_tile(json);
    if (set_.tiles.empty()) root_["tiles"].fail("a set needs at least one tile");
    for (const JsonValue& json : root_.items_of("allowed")) definition_.allowed.push_back(read_rule(json));
    for (const JsonValue& json : root_.items_of("forbidden")) definition_.forbidden.push_back(read_rule(json));
    if (set_.adjacency == Adjacency::kColours && volume(set_.tile_size) == 0) {
      root_["tiles"].fail("adjacency by colours needs tiles with an \"image\" or \"voxels\"");
    }
    for (int axis = 0; axis < set_.dimensions; ++axis) {
      if (set_.shared_border && set_.tile_size[axis] < 2)
        root_["shared_border"].fail("needs tiles of at least 2 a side");
    }
    const auto has_mesh = [](const Tile& tile) { return !tile.mesh_file.empty(); };
    if (!root_.has("cell_size") && set_.dimensions == 3 && volume(set_.tile_size) > 0 &&
        std::none_of(set_.tiles.begin(), set_.tiles.end(), has_mesh)) {
      for (int axis = 0; axis < 3; ++axis) set_.cell_size_m[axis] = (set_.tile_size[axis] - set_.shared_border) / 10.0f;
    }
    const RuleList rules(root_, set_);
    rules.apply_to_tiles(definition_, set_);
    for (std::size_t tile = 0; tile < set_.tiles.size(); ++tile) {
      if (!set_.tiles[tile].mesh_file.empty())
        set_.tiles[tile].dressing = std::make_shared<const Dressing>(std::move(definition_.tiles[tile].dressing));
    }
    expand(definition_, set_);
    rules.apply_to_pairs(definition_, set_);
    meshes_.report();
    return std::move(set_);
  }

 private:
  void read_settings() {
    root_.allow_only({"$schema", "version", "dimensions", "adjacency", "shared_border", "rotate", "mirror", "cell_size",
                      "mesh_origin", "tiled_tileset", "tiles", "allowed", "forbidden", "tiled_map", "share_weights",
                      "props", "groups", "rules", "rules_file"});
    version_ = root_["version"].whole();
    if (version_ != 1 && version_ != 2) root_["version"].fail("only versions 1 and 2 are read");
    definition_.shares_weights = flag_or(root_, "share_weights", false);
    set_.file = root_.file();
    set_.files = {set_.file};
    const std::vector<JsonValue> tiles = root_["tiles"].items();
    const auto any_has = [&](std::string_view key) {
      return std::any_of(tiles.begin(), tiles.end(), [&](const JsonValue& tile) { return tile.has(key); });
    };
    const bool is_solid = any_has("voxels") || any_has("mesh") || any_has("parts") || any_has("variants");
    const std::uint64_t dimensions =
        root_.whole_or("dimensions", is_solid && !any_has("image") && !any_has("images") ? 3 : 2);
    if (dimensions != 2 && dimensions != 3) root_["dimensions"].fail("must be 2 or 3");
    set_.dimensions = static_cast<int>(dimensions);
    set_.adjacency = any_has("sockets") ? Adjacency::kSockets : Adjacency::kColours;
    if (const auto adjacency = root_.find("adjacency")) {
      const std::string& name = adjacency->string();
      if (name != "colours" && name != "colors" && name != "sockets" && name != "pairs") {
        adjacency->fail("expected \"colours\", \"sockets\" or \"pairs\", not " + quote(name));
      }
      set_.adjacency = name == "pairs"     ? Adjacency::kPairs
                       : name == "sockets" ? Adjacency::kSockets
                                           : Adjacency::kColours;
    }
    set_.shared_border = flag_or(root_, "shared_border", false);
    if (const auto size = root_.find("cell_size")) {
      set_.cell_size_m = size->is_number() ? Vec3{1, 1, 1} * static_cast<float>(size->number()) : size->vec3();
      for (int axis = 0; axis < 3; ++axis) {
        if (!(set_.cell_size_m[axis] >= 1e-4f && set_.cell_size_m[axis] <= 1e5f))
          size->fail("must be 0.0001 to 100000");
      }
    }
    if (const auto tiled = root_.find("tiled_tileset")) set_.tiled_file = path_in(*tiled);
    if (root_.has("tiled_map")) {
      if (set_.dimensions != 2) root_["tiled_map"].fail("needs a 2D set");
      set_.tiled_style = std::make_shared<const TiledStyle>(root_["tiled_map"], tiles, set_.files);
    }
  }

  // Reports a fault of the file that `json` names under that key.
  template <typename Read>
  const Raster& load(const JsonValue& json, const Read& read) {
    if (json.string() == sheet_name_ && !sheet_.colours.empty()) return sheet_;
    set_.files.push_back(path_in(json));
    sheet_ = blaming(json, [&] { return read(set_.files.back()); });
    sheet_name_ = json.string();
    return sheet_;
  }

  // `box` is the low corner and the size.
  Raster part_of(const Raster& whole, const std::optional<JsonValue>& box) const {
    if (!box) return whole;
    const std::size_t axes = set_.dimensions;
    if (box->size() != 2 * axes)
      box->fail(axes == 2 ? "expected left, top, width and height" : "expected x, y, z and three sizes");
    Region region{{}, {1, 1, 1}};
    for (std::size_t axis = 0; axis < axes; ++axis) {
      region.low[axis] = static_cast<int>(box->at(axis).whole(1 << 28));
      region.end[axis] = region.low[axis] + static_cast<int>(box->at(axes + axis).whole(1 << 28));
      if (region.end[axis] > region.low[axis] && region.end[axis] <= whole.size[axis]) continue;
      box->fail(std::string("is empty or outside the ") + (axes == 2 ? "image" : "model") + " of " +
                text_of(whole.size, set_.dimensions, " x "));
    }
    return cut(whole, region);
  }

  Raster read_image(const JsonValue& json, const JsonValue& tile) {
    if (set_.dimensions != 2) json.fail("a 3D set takes \"voxels\", not images");
    Raster look = part_of(load(json, read_picture), tile.find("rect"));
    if (const auto key = tile.find("colour_key")) clear_colour(look, *key);
    return look;
  }

  // A tile of several cells may repeat the layers that its cells share, or hold them once.
  void check_size(const JsonValue& json, const Raster& look, const Tile& tile) {
    const auto size_text = [&](Int3 size) { return text_of(size, set_.dimensions, " x "); };
    if (volume(set_.tile_size) == 0) {
      first_look_ = tile.name;
      for (int axis = 0; axis < 3; ++axis) {
        const int cells = tile.cells[axis], extent = look.size[axis];
        const bool overlaps = set_.shared_border && extent % cells != 0;
        set_.tile_size[axis] = overlaps ? (extent - 1) / cells + 1 : std::max(extent / cells, 1);
      }
    }
    for (int axis = 0; axis < 3; ++axis) {
      const int cells = tile.cells[axis], side = set_.tile_size[axis];
      if (look.size[axis] == cells * side || (set_.shared_border && look.size[axis] == cells * (side - 1) + 1))
        continue;
      json.fail(quote(json.string()) + " has a size of " + size_text(look.size) +
                (volume(tile.cells) > 1 ? " for " + size_text(tile.cells) + " cells" : "") + ", but a cell of " +
                quote(first_look_) + " has " + size_text(set_.tile_size) + "; all tiles must be one size");
    }
    if (volume(look.size) > 1 << 24 || (voxels_ += volume(look.size)) > 1 << 27) json.fail("the tiles are too large");
  }

  void read_looks(const JsonValue& json, const Tile& tile, TileDefinition& definition) {
    if (json.has("image") + json.has("images") + json.has("voxels") > 1) {
      json.fail("give only one of \"image\", \"images\" and \"voxels\"");
    }
    const auto add = [&](const JsonValue& file, Raster look) {
      check_size(file, look, tile);
      definition.looks.push_back(std::move(look));
    };
    if (const auto image = json.find("image")) add(*image, read_image(*image, json));
    if (json.has("rect") && !json.has("image")) json["rect"].fail("needs an \"image\"");
    if (const auto voxels = json.find("voxels")) {
      if (set_.dimensions != 3) voxels->fail("a 2D set takes images, not voxels");
      add(*voxels, part_of(load(*voxels, read_vox), json.find("box")));
    }
    if (json.has("box") && !json.has("voxels")) json["box"].fail("needs \"voxels\"");
    if (set_.tiled_style) {
      if (!definition.looks.empty() || volume(tile.cells) > 1 || definition.orientations != std::vector{0})
        json.fail("a tile of a \"tiled_map\" has no image, cells or orientations of its own");
      definition.looks.push_back(set_.tiled_style->look_of(tile.tiled_layers));
      set_.tile_size = definition.looks[0].size;
      if ((voxels_ += volume(set_.tile_size)) > 1 << 27) json.fail("the tiles are too large");
    }
    if (const auto images = json.find("images")) {
      const Variants* symmetry = definition.symmetry;
      if (!symmetry || images->size() != *std::max_element(symmetry->begin(), symmetry->end()) + 1u) {
        images->fail("needs a \"symmetry\", and one image for each of its variants");
      }
      for (const JsonValue& image : images->items()) add(image, read_image(image, json));
    }
  }

  void read_orientations(const JsonValue& json, TileDefinition& definition) const {
    if (const auto symmetry = json.find("symmetry")) {
      definition.symmetry = variants_of(symmetry->string());
      if (!definition.symmetry) symmetry->fail("expected X, I, \\, L, T or F, not " + quote(symmetry->string()));
    }
    if (const auto listed = json.find("orientations")) {
      for (const JsonValue& item : listed->items()) definition.orientations.push_back(static_cast<int>(item.whole(7)));
      if (definition.orientations.empty()) listed->fail("needs at least one orientation");
      return;
    }
    const bool rotate = flag_or(json, "rotate", definition.symmetry || flag_or(root_, "rotate", false));
    const bool mirror = flag_or(json, "mirror", definition.symmetry || flag_or(root_, "mirror", false));
    for (int orientation = 0; orientation < 8; ++orientation) {
      if ((rotate || orientation % 4 == 0) && (mirror || orientation < 4))
        definition.orientations.push_back(orientation);
    }
  }

  int side_named(const std::string& name, const JsonValue& json) const {
    for (int side = 0; side < 2 * set_.dimensions; ++side) {
      if (name == kSideNames[side]) return side;
    }
    json.fail("unknown side " + quote(name) + "; the sides are -x, +x, -y, +y" +
              (set_.dimensions == 3 ? ", -z, +z" : ""));
  }

  void read_sockets(const JsonValue& json, TileDefinition& definition) {
    for (const std::string& key : json.keys()) side_named(key, json);
    for (int side = 0; side < 2 * set_.dimensions; ++side) {
      const JsonValue socket = json[kSideNames[side]];
      std::vector<std::string>& labels = definition.sockets[side];
      for (const JsonValue& label : socket.is_array() ? socket.items() : std::vector{socket}) {
        labels.push_back(label.string());
        definition_.has_wildcards |= version_ > 1 && labels.back().find('*') != std::string::npos;
      }
      if (labels.empty()) socket.fail("needs at least one name");
      if (side >= 4 && labels.size() > 1 && labels.size() % 4 != 0) socket.fail("needs 1 name, or a multiple of 4");
    }
  }

  void read_tile(const JsonValue& json) {
    json.allow_only({"name",    "image",    "rect",     "images",       "voxels",   "mesh",
                     "weight",  "rotate",   "mirror",   "orientations", "symmetry", "cells",
                     "sockets", "walkable", "tiled_id", "tiled_layers", "box",      "colour_key",
                     "parts",   "variants", "scatter",  "front",        "not_at"});
    Tile tile;
    TileDefinition definition{json};
    tile.name = json["name"].string();
    if (tile.name.empty()) json["name"].fail("must not be empty");
    if (!index_.emplace(tile.name, set_.tiles.size()).second) json["name"].fail(quote(tile.name) + " is used twice");
    if (const auto weight = json.find("weight")) {
      definition.weight = weight->number();
      if (definition.weight < 0) weight->fail("a weight must not be negative, but is " + to_text(definition.weight));
    }
    if (const auto cells = json.find("cells")) {
      tile.cells = read_extent(*cells, 64);
      if (set_.dimensions == 2 && tile.cells[2] != 1) cells->fail("a 2D tile has one layer");
      if (json.has("symmetry") && volume(tile.cells) > 1) cells->fail("a tile of several cells takes no \"symmetry\"");
    }
    if (const auto id = json.find("tiled_id")) tile.tiled_id = id->whole((1 << 28) - 2);
    if (set_.tiled_style) tile.tiled_layers = set_.tiled_style->layers_of(json);
    definition.front = json.has("front")      ? side_named(json["front"].string(), json["front"])
                       : set_.dimensions == 2 ? 3
                                              : 2;
    for (const JsonValue& side : json.items_of("not_at"))
      definition.barred_edges |= 1 << side_named(side.string(), side);
    read_orientations(json, definition);
    read_looks(json, tile, definition);
    if (set_.adjacency == Adjacency::kSockets) {
      read_sockets(json["sockets"], definition);
    } else if (json.has("sockets")) {
      json["sockets"].fail("needs \"adjacency\": \"sockets\"");
    }
    if (const auto walkable = json.find("walkable")) {
      if (!walkable->is_array() && walkable->boolean()) definition.walkable_sides = (1 << 2 * set_.dimensions) - 1;
      for (const JsonValue& side : walkable->is_array() ? walkable->items() : std::vector<JsonValue>{}) {
        definition.walkable_sides |= 1 << side_named(side.string(), side);
      }
    }
    definition.dressing = meshes_.read(json, tile);
    set_.tiles.push_back(std::move(tile));
    definition_.tiles.push_back(std::move(definition));
  }

  PairRule read_rule(const JsonValue& json) const {
    if (json.size() != 3) json.fail("expected a tile, one of its sides and the tile there");
    PairRule rule;
    rule.side = side_named(json.at(1).string(), json.at(1));
    for (int end = 0; end < 2; ++end) {
      const JsonValue entry = json.at(2 * end);
      std::pair<std::string_view, int> named{entry.string(), -1};
      if (!index_.contains(named.first)) named = split_orientation(entry.string());
      const auto found = index_.find(named.first);
      if (found == index_.end()) entry.fail("unknown tile " + quote(named.first));
      const std::vector<int>& orientations = definition_.tiles[found->second].orientations;
      rule.tiles[end] = found->second;
      rule.orientations[end] = std::max(named.second, 0);
      if (std::count(orientations.begin(), orientations.end(), rule.orientations[end]) == 0) {
        entry.fail(quote(named.first) + " has no orientation " + std::to_string(rule.orientations[end]));
      }
    }
    return rule;
  }

  JsonValue root_;
  TileSet set_;
  Definition definition_;
  std::map<std::string, int, std::less<>> index_;
  DressingReader meshes_{root_, set_};
  std::uint64_t version_ = 1;
  std::string first_look_, sheet_name_;
  Raster sheet_;  // the last image or model, from which the next tile may be cut too
  std::size_t voxels_ = 0;
};

}  // namespace

TileSet parse_tileset(std::string_view json, const fs::path& path) {
  return Reader(JsonValue::parse(json, path)).read();
}

TileSet read_tileset(const fs::path& path) {
  if (is_folder(path) || extension_of(path) == ".xml" || extension_of(path) == ".tsx" || extension_of(path) == ".tsj") {
    throw Error(ErrorKind::kBadInput, "is not a tileset.json; make one from it with `tileworld import`", path);
  }
  if (extension_of(path) == ".tmx" || extension_of(path) == ".tmj")
    throw Error(ErrorKind::kBadInput, "is not a tileset.json; make one from it with `tileworld learn`", path);
  return parse_tileset(InputFile(path).bytes(), path);
}

}  // namespace groundwork::tiles
