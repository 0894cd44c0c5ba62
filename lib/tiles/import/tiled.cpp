// The Wang sets of a Tiled .tsx.
#include <charconv>
#include <map>
#include <set>

#include "groundwork/containers/json.h"
#include "groundwork/core/text.h"
#include "groundwork/image/png.h"
#include "import/draft.h"

namespace groundwork::tiles {
namespace {

using WangId = std::array<std::size_t, 8>;  // clockwise from the top

WangId read_wang_id(const XmlFile& xml, pugi::xml_node tile, std::size_t colours) {
  const std::string text = xml.text(tile, "wangid");
  std::vector<double> places = parse_numbers(text).value_or(std::vector<double>{});
  std::uint32_t nibbles = 0;
  const char* end = text.data() + text.size();
  if (text.starts_with("0x") && std::from_chars(text.data() + 2, end, nibbles, 16).ptr == end) {
    places.clear();
    for (int place = 0; place < 8; ++place) places.push_back(nibbles >> 4 * place & 15);
  }
  if (places.size() != 8) xml.fail(tile, "\"wangid\" must be eight colours, not " + quote(text));
  WangId id{};
  for (int place = 0; place < 8; ++place) {
    if (places[place] < 0 || places[place] > colours) xml.fail(tile, "\"wangid\" names a colour that the set lacks");
    id[place] = static_cast<std::size_t>(places[place]);
  }
  return id;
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

// Besides the tile as drawn.
std::vector<int> further_orientations(pugi::xml_node transformations) {
  const auto has = [&](const char* flag) { return transformations.attribute(flag).as_bool(); };
  if (has("rotate")) return has("hflip") || has("vflip") ? std::vector{1, 2, 3, 4, 5, 6, 7} : std::vector{1, 2, 3};
  if (has("hflip")) return has("vflip") ? std::vector{2, 4, 6} : std::vector{4};
  return has("vflip") ? std::vector{6} : std::vector<int>{};
}

// The probability of each colour, from 1. Before Tiled 1.5, edges and corners had colours of their own.
std::array<std::vector<double>, 2> read_colours(const XmlFile& xml, pugi::xml_node wang_set) {
  std::array<std::vector<double>, 2> chances{{{1}, {1}}};
  for (const pugi::xml_node colour : wang_set.children()) {
    const std::string_view kind = colour.name();
    if (kind == "wangcolor" || kind == "wangedgecolor") chances[0].push_back(xml.number(colour, "probability", 1));
    if (kind == "wangcolor" || kind == "wangcornercolor") chances[1].push_back(xml.number(colour, "probability", 1));
  }
  for (auto& list : chances) list.resize(std::max(chances[0].size(), chances[1].size()), 1);
  return chances;
}

}  // namespace

void import_tiled(const XmlFile& xml, const ImportSettings& settings, Draft& draft) {
  const pugi::xml_node root = xml.root(), sets = root.child("wangsets");
  const pugi::xml_node wang_set =
      settings.subset.empty() ? sets.find_child([](pugi::xml_node set) { return !set.child("wangtile").empty(); })
                              : xml.named(sets.children("wangset"), settings.subset);
  if (!wang_set.child("wangtile")) xml.fail(root, "has no Wang set with tiles; mark terrains in Tiled first");
  const auto chances = read_colours(xml, wang_set);
  std::map<int, pugi::xml_node> details;
  for (const pugi::xml_node tile : root.children("tile")) details[xml.whole(tile, "id")] = tile;
  std::set<WangId> drawn;
  for (const pugi::xml_node tile : wang_set.children("wangtile"))
    drawn.insert(read_wang_id(xml, tile, chances[0].size() - 1));

  const auto image_of = [&](pugi::xml_node owner) {
    return xml.path().parent_path() / xml.text(owner.child("image"), "source");
  };
  const std::int64_t width = xml.whole(root, "tilewidth"), height = xml.whole(root, "tileheight");
  const std::int64_t margin = xml.whole(root, "margin", 0), spacing = xml.whole(root, "spacing", 0);
  std::int64_t columns = xml.whole(root, "columns", 0);
  if (root.child("image") && columns == 0 && width > 0)
    columns = (read_png(image_of(root)).width - margin + spacing) / (width + spacing);
  const pugi::xml_node transformations = root.child("transformations");

  draft.set("adjacency", "\"sockets\"");
  draft.set("tiled_tileset", draft.path_to(xml.path()));
  for (const pugi::xml_node tile : wang_set.children("wangtile")) {
    const int number = xml.whole(tile, "tileid");
    const WangId id = read_wang_id(xml, tile, chances[0].size() - 1);
    Draft::Members members;
    if (details[number].child("image")) {
      members.emplace_back("image", draft.path_to(image_of(details[number])));
    } else {
      if (!root.child("image") || columns <= 0) xml.fail(tile, "the tile has no image");
      members.emplace_back("image", draft.path_to(image_of(root)));
      members.emplace_back("rect", json_list({std::to_string(margin + number % columns * (width + spacing)),
                                              std::to_string(margin + number / columns * (height + spacing)),
                                              std::to_string(width), std::to_string(height)}));
    }
    double weight = xml.number(details[number], "probability", 1);
    for (int place = 0; place < 8; ++place) weight *= chances[place % 2][id[place]];
    members.emplace_back("tiled_id", std::to_string(number));
    members.emplace_back("weight", to_text(weight));
    std::vector<std::string> orientations{"0"};
    for (const int orientation : further_orientations(transformations)) {
      if (transformations.attribute("preferuntransformed").as_bool() && drawn.contains(oriented_id(id, orientation)))
        continue;
      orientations.push_back(std::to_string(orientation));
    }
    if (orientations.size() > 1) members.emplace_back("orientations", json_list(orientations));
    members.emplace_back("sockets", sockets_of(id));
    draft.add_tile(std::to_string(number), members);
  }
}

}  // namespace groundwork::tiles
