// The Wang sets and the terrains of a Tiled tile set.
#include <set>

#include "groundwork/core/lists.h"
#include "groundwork/core/text.h"
#include "import/draft.h"
#include "set/paths.h"
#include "tiled/document.h"

namespace groundwork::tiles {
namespace {

using WangId = std::array<std::size_t, 8>;  // clockwise from the top

struct WangSet {
  std::vector<std::pair<std::uint64_t, WangId>> tiles;
  std::array<std::vector<double>, 2> chances{{{1}, {1}}};  // of the colours of edges and of corners, from 1
};

double probability_of(const std::optional<JsonValue>& owner) {
  const double value = owner ? number_or(*owner, "probability", 1) : 1;
  if (value < 0) (*owner)["probability"].fail("must not be negative");
  return value;
}

// Before Tiled 1.5, edges and corners had colours of their own.
WangSet read_wang_set(const JsonValue& json) {
  WangSet set;
  for (int kind = 0; kind < 2; ++kind) {
    for (const char* list : {"colors", kind == 0 ? "edgecolors" : "cornercolors"}) {
      for (const JsonValue& colour : json.items_of(list)) set.chances[kind].push_back(probability_of(colour));
    }
  }
  const std::size_t colours = std::max(set.chances[0].size(), set.chances[1].size());
  for (auto& list : set.chances) list.resize(colours, 1);
  for (const JsonValue& tile : json.items_of("wangtiles")) {
    const JsonValue places = tile["wangid"];
    if (places.size() != 8) places.fail("must be eight colours");
    WangId id{};
    for (int place = 0; place < 8; ++place) {
      id[place] = places.at(place).whole();
      if (id[place] >= colours) places.fail("names a colour that the set lacks");
    }
    set.tiles.emplace_back(tile["tileid"].whole(1'000'000), id);
  }
  return set;
}

// Each tile lists those at its top left, top right, bottom left and bottom right.
WangSet read_terrains(const JsonValue& root) {
  WangSet set;
  const std::size_t terrains = root.items_of("terrains").size();
  for (auto& list : set.chances) list.resize(terrains + 1, 1);
  for (const JsonValue& tile : root.items_of("tiles")) {
    if (!tile.has("terrain")) continue;
    const std::vector<double> corners = tile["terrain"].numbers(4);
    WangId id{};
    for (int corner = 0; corner < 4; ++corner) {
      if (corners[corner] < -1 || corners[corner] >= terrains)
        tile["terrain"].fail("names a terrain that the set lacks");
      id[std::array{7, 1, 5, 3}[corner]] = static_cast<std::size_t>(corners[corner] + 1);
    }
    set.tiles.emplace_back(tile["id"].whole(1'000'000), id);
  }
  return set;
}

WangSet choose_set(const JsonValue& root, const std::string& subset) {
  const std::vector<JsonValue> sets = root.items_of("wangsets");
  const auto name_of = [](const JsonValue& set) { return text_or(set, "name", ""); };
  for (const JsonValue& set : sets) {
    if (subset.empty() ? !set.items_of("wangtiles").empty() : name_of(set) == subset) return read_wang_set(set);
  }
  if (!subset.empty()) refuse_subset(subset, mapped(sets, name_of), root.file());
  return read_terrains(root);
}

WangId oriented_id(const WangId& id, int orientation) {
  WangId result{};
  for (int place = 0; place < 8; ++place)
    result[orientation < 4 ? place : (8 - place) % 8] = id[(place + 2 * orientation) % 8];
  return result;
}

std::string sockets_of(const WangId& id) {
  const auto side = [&](int a, int b, int c) {
    const auto label = [&](int place) { return json_string(std::to_string(id[place])); };
    return json_list({label(a), label(b), label(c)});
  };
  return json_object({{"-x", side(7, 6, 5)}, {"+x", side(1, 2, 3)}, {"-y", side(7, 0, 1)}, {"+y", side(5, 4, 3)}});
}

bool may(const JsonValue& root, const char* flag) {
  const auto transformations = root.find("transformations");
  return transformations && transformations->has(flag) && (*transformations)[flag].boolean();
}

// Besides the tile as drawn.
std::vector<int> further_orientations(const JsonValue& root) {
  const bool across = may(root, "hflip"), down = may(root, "vflip");
  if (may(root, "rotate")) return across || down ? std::vector{1, 2, 3, 4, 5, 6, 7} : std::vector{1, 2, 3};
  if (across) return down ? std::vector{2, 4, 6} : std::vector{4};
  return down ? std::vector{6} : std::vector<int>{};
}

void add_image(const TiledTileset::Source& source, Draft& draft, Draft::Members& members) {
  members.emplace_back("image", draft.path_to(path_in(source.image)));
  if (source.part) members.emplace_back("rect", json_of(*source.part, 2));
  if (!source.colour_key) return;
  members.emplace_back("colour_key", source.colour_key->text());
  draft.version = 2;
}

void set_isometric_map(const JsonValue& root, Draft& draft) {
  draft.version = 2;
  draft.set("tiled_map",
            json_object({{"orientation", "\"isometric\""},
                         {"tilewidth", root["grid"]["width"].text()},
                         {"tileheight", root["grid"]["height"].text()},
                         {"tilesets", R"([{"firstgid": 1, "source": )" + draft.path_to(root.file()) + "}]"},
                         {"layers", R"([{"name": "world"}])"}}));
  if (!further_orientations(root).empty())
    draft.warnings.emplace_back("the tiles of an isometric set are used as drawn, and not flipped or turned");
}

}  // namespace

void import_tiled(const JsonValue& root, const ImportSettings& settings, Draft& draft) {
  const TiledTileset tileset(root);
  const WangSet wang = choose_set(root, settings.subset);
  if (wang.tiles.empty()) root.fail("has no Wang set with tiles; mark terrains in Tiled first");
  std::set<WangId> drawn;
  for (const auto& tile : wang.tiles) drawn.insert(tile.second);

  draft.set("adjacency", "\"sockets\"");
  draft.set("tiled_tileset", draft.path_to(root.file()));
  const bool is_isometric = root.has("grid") && text_or(root["grid"], "orientation", "") == "isometric";
  if (is_isometric) set_isometric_map(root, draft);
  for (const auto& [number, id] : wang.tiles) {
    Draft::Members members;
    if (is_isometric) {
      members.emplace_back("tiled_layers", json_list({std::to_string(number + 1)}));
    } else {
      add_image(tileset.source_of(number), draft, members);
    }
    double weight = probability_of(tileset.details_of(number));
    for (int place = 0; place < 8; ++place) weight *= wang.chances[place % 2][id[place]];
    members.emplace_back("tiled_id", std::to_string(number));
    members.emplace_back("weight", to_text(weight));
    std::vector<std::string> orientations{"0"};
    for (const int orientation : further_orientations(root)) {
      if (is_isometric || (may(root, "preferuntransformed") && drawn.contains(oriented_id(id, orientation)))) continue;
      orientations.push_back(std::to_string(orientation));
    }
    if (orientations.size() > 1) members.emplace_back("orientations", json_list(orientations));
    members.emplace_back("sockets", sockets_of(id));
    draft.add_tile(std::to_string(number), members);
  }
}

}  // namespace groundwork::tiles
