#include "tiled/document.h"

#include <nlohmann/json.hpp>

#include <charconv>
#include <set>

#include "groundwork/containers/words.h"
#include "import/xml.h"
#include "set/images.h"
#include "set/lists.h"

namespace groundwork::tiles {
namespace {

using Json = nlohmann::json;

const std::set<std::string_view> kTexts{"name", "source", "version", "tiledversion", "type", "class", "color", "value"};
const std::set<std::string_view> kFlags{"visible", "infinite",           "locked", "hflip", "vflip",
                                        "rotate",  "preferuntransformed"};
// The JSON list that each kind of element goes into.
const std::map<std::string_view, const char*> kLists{{"tileset", "tilesets"},
                                                     {"tile", "tiles"},
                                                     {"wangset", "wangsets"},
                                                     {"wangtile", "wangtiles"},
                                                     {"wangcolor", "colors"},
                                                     {"terrain", "terrains"},
                                                     {"wangedgecolor", "edgecolors"},
                                                     {"wangcornercolor", "cornercolors"},
                                                     {"object", "objects"},
                                                     {"property", "properties"},
                                                     {"frame", "animation"},
                                                     {"layer", "layers"},
                                                     {"group", "layers"},
                                                     {"imagelayer", "layers"},
                                                     {"objectgroup", "layers"}};

Json number_or_text(std::string_view text) {
  const auto number = parse_number(text);
  if (!number) return text;
  return *number == std::floor(*number) && std::abs(*number) < 1e15 ? Json(static_cast<std::int64_t>(*number))
                                                                    : Json(*number);
}

// A place that is left empty holds `blank`.
Json numbers_in(std::string_view text, const Json& blank) {
  Json numbers = Json::array();
  for (const std::string_view entry : entries_in(text))
    numbers.push_back(entry.empty() ? blank : number_or_text(entry));
  return numbers;
}

Json value_of(std::string_view key, std::string_view text) {
  if (kFlags.contains(key)) return text == "1" || text == "true";
  if (key == "terrain") return numbers_in(text, -1);
  if (key != "wangid") return kTexts.contains(key) ? Json(text) : number_or_text(text);
  std::uint32_t nibbles = 0;
  const char* end = text.data() + text.size();
  if (!text.starts_with("0x") || std::from_chars(text.data() + 2, end, nibbles, 16).ptr != end)
    return numbers_in(text, "");
  Json places;
  for (int place = 0; place < 8; ++place) places.push_back(nibbles >> 4 * place & 15);
  return places;
}

Json attributes_of(pugi::xml_node node) {
  Json json = Json::object();
  for (const pugi::xml_attribute attribute : node.attributes())
    json[attribute.name()] = value_of(attribute.name(), attribute.value());
  return json;
}

Json data_of(pugi::xml_node node, std::string_view encoding) {
  const std::string_view text = trimmed(node.child_value());
  if (encoding == "csv") return numbers_in(text.substr(0, text.size() - text.ends_with(',')), "");
  if (!encoding.empty()) return text;
  Json values = Json::array();
  for (const pugi::xml_node tile : node.children("tile"))
    values.push_back(number_or_text(tile.attribute("gid").as_string("0")));
  return values;
}

void add_data(pugi::xml_node data, Json& layer) {
  const std::string_view encoding = data.attribute("encoding").value();
  layer.update(attributes_of(data));
  if (!data.child("chunk") && !data.first_child().empty()) layer["data"] = data_of(data, encoding);
  for (const pugi::xml_node chunk : data.children("chunk")) {
    Json json = attributes_of(chunk);
    json["data"] = data_of(chunk, encoding);
    layer["chunks"].push_back(std::move(json));
  }
}

Json points_of(std::string_view text) {
  Json points = Json::array();
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    const Json pair = numbers_in(word, 0);
    points.push_back({{"x", pair.front()}, {"y", pair.back()}});
  }
  return points;
}

Json json_of(const XmlFile& xml, pugi::xml_node node, int depth);

void add_children(const XmlFile& xml, pugi::xml_node node, Json& json, int depth) {
  if (depth > 40) xml.fail(node, "the elements are nested too deeply");
  for (const pugi::xml_node child : node.children()) {
    const std::string name = child.name();
    const bool is_of_tile = name == "objectgroup" && std::string_view(node.name()) == "tile";
    if (name == "wangsets" || name == "terraintypes" || name == "properties" || name == "animation") {
      add_children(xml, child, json, depth + 1);
    } else if (name == "image") {
      json["image"] = xml.text(child, "source");
      for (const std::string side : {"width", "height"}) {
        if (child.attribute(side.c_str())) json["image" + side] = xml.whole(child, side.c_str());
      }
      const std::string key = child.attribute("trans").value();
      if (!key.empty()) json["transparentcolor"] = key[0] == '#' ? key : '#' + key;
    } else if (name == "data") {
      add_data(child, json);
    } else if (name == "polygon" || name == "polyline") {
      json[name] = points_of(child.attribute("points").value());
    } else if (name == "ellipse" || name == "point") {
      json[name] = true;
    } else if (name == "tileoffset" || name == "grid" || name == "transformations" || is_of_tile) {
      json[name] = json_of(xml, child, depth + 1);
    } else if (kLists.contains(name)) {
      Json& list = json[kLists.at(name)];
      if (!list.is_array()) list = Json::array();
      list.push_back(json_of(xml, child, depth + 1));
    }
  }
}

Json json_of(const XmlFile& xml, pugi::xml_node node, int depth) {
  Json json = attributes_of(node);
  json.erase("chunks");
  const std::string name = node.name();
  if (depth == 0 || (kLists.contains(name) && kLists.at(name) == std::string_view("layers")))
    json["type"] = name == "layer" ? "tilelayer" : name;
  if (name == "property") {
    const std::string type = node.attribute("type").as_string("string");
    const std::string_view text = node.attribute("value").as_string(node.child_value());
    const bool is_number = type == "int" || type == "float" || type == "object";
    json["type"] = type;
    json["value"] = type == "bool" ? Json(text == "true") : is_number ? number_or_text(text) : Json(text);
  }
  add_children(xml, node, json, depth);
  return json;
}

std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace

bool is_tiled_json(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".tsj" || extension == ".tmj" || looks_like_json_object(InputFile(path).bytes());
}

JsonValue read_tiled(const std::filesystem::path& path) {
  if (is_tiled_json(path)) return JsonValue::read(path);
  const XmlFile xml(path);
  return JsonValue::parse(text_of(json_of(xml, xml.root(), 0)), path);
}

std::string moved_tileset(const JsonValue& entry, std::uint64_t first_gid, const std::filesystem::path& holder) {
  const auto move = [&](const JsonValue& from, Json& to) {
    for (const char* key : {"source", "image"}) {
      if (from.has(key)) to[key] = path_from(holder, path_in(from[key]));
    }
  };
  Json json = Json::parse(entry.text());
  move(entry, json);
  json["firstgid"] = first_gid;
  const std::vector<JsonValue> tiles = entry.items_of("tiles");
  for (std::size_t i = 0; i < tiles.size(); ++i) move(tiles[i], json["tiles"][i]);
  return text_of(json);
}

TiledTileset::TiledTileset(const JsonValue& json)
    : json_(json.has("source") ? blaming(json["source"], [&] { return read_tiled(path_in(json["source"])); }) : json) {
  for (const JsonValue& tile : json_.items_of("tiles")) details_.emplace(tile["id"].whole(), tile);
}

std::optional<JsonValue> TiledTileset::details_of(std::uint64_t id) const {
  const auto found = details_.find(id);
  return found == details_.end() ? std::nullopt : std::optional(found->second);
}

TiledTileset::Source TiledTileset::source_of(std::uint64_t id) const {
  const auto number = [](const JsonValue& owner, std::string_view key) {
    return owner.has(key) ? static_cast<std::int64_t>(owner[key].whole(1 << 20)) : 0;
  };
  const auto region = [&](std::int64_t left, std::int64_t top, std::int64_t width, std::int64_t height) {
    if (width == 0 || height == 0 || left + width > 1 << 28 || top + height > 1 << 28)
      json_.fail("tile " + std::to_string(id) + " is empty, or lies outside the image");
    const Int3 low{static_cast<int>(left), static_cast<int>(top), 0};
    return Region{low, {static_cast<int>(left + width), static_cast<int>(top + height), 1}};
  };
  if (const auto tile = details_of(id); tile && tile->has("image")) {
    Source source{(*tile)["image"], {}, tile->find("transparentcolor")};
    if (tile->has("width") && tile->has("height"))
      source.part = region(number(*tile, "x"), number(*tile, "y"), number(*tile, "width"), number(*tile, "height"));
    return source;
  }
  if (!json_.has("image")) json_.fail("tile " + std::to_string(id) + " has no image");
  const std::int64_t width = number(json_, "tilewidth"), height = number(json_, "tileheight");
  const std::int64_t margin = number(json_, "margin"), spacing = number(json_, "spacing");
  if (columns_ == 0) columns_ = number(json_, "columns");
  if (columns_ == 0 && width > 0)
    columns_ = (read_picture(path_in(json_["image"])).size[0] - margin + spacing) / (width + spacing);
  if (columns_ <= 0) json_.fail("its image has no room for a tile");
  const auto index = static_cast<std::int64_t>(id);
  return {json_["image"],
          region(margin + index % columns_ * (width + spacing), margin + index / columns_ * (height + spacing), width,
                 height),
          json_.find("transparentcolor")};
}

}  // namespace groundwork::tiles
