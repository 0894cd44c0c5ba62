// A world as a .glb that holds each tile's mesh once.
#include "export/looks.h"
#include "groundwork/containers/glb_writer.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/frame.h"
#include "groundwork/core/text.h"
#include "set/rasters.h"

namespace groundwork::tiles {
namespace {

using Json = GltfJson;

constexpr std::array<const char*, 7> kSharedLists{"accessors", "bufferViews", "images",  "materials",
                                                  "meshes",    "samplers",    "textures"};

// Nodes to repeat for each cell. The first is the root, and children count from it.
using Prototype = std::vector<Json>;

std::string matrix_of(const Transform& transform) {
  std::string text = "[";
  for (int column = 0; column < 4; ++column) {
    for (int row = 0; row < 3; ++row)
      text.append(to_text(static_cast<float>(transform.rows[row][column]) + 0.0f)) += ',';
    text += column < 3 ? "0," : "1]";
  }
  return text;
}

class Assets {
 public:
  // `colours` is empty, or linear RGB for each vertex.
  Prototype add_mesh(const std::string& name, const Mesh& mesh, const std::vector<Vec3>& colours) {
    if (mesh.triangles.empty()) return {};
    if (!plain_material_) {
      plain_material_ =
          writer_.append("materials", Json::parse(R"({"name":"tiles","pbrMetallicRoughness":{"metallicFactor":0}})"));
    }
    Json primitive;
    primitive["attributes"]["POSITION"] = writer_.add_attribute("POSITION", bytes_of(mesh.vertices), 3);
    if (!colours.empty()) primitive["attributes"]["COLOR_0"] = writer_.add_attribute("COLOR_0", bytes_of(colours), 3);
    primitive["indices"] = writer_.add_indices(mesh.triangles);
    primitive["material"] = *plain_material_;
    return {Json{{"mesh", writer_.append("meshes", {{"name", name}, {"primitives", Json::array({primitive})}})}}};
  }

  // Takes over the meshes, materials and textures of a .glb that holds all of its own data. Else returns nothing.
  Prototype add_glb(const std::filesystem::path& path) {
    const InputFile file(path);
    if (!is_glb(file.bytes())) return {};
    Json piece = Json::parse(split_glb(file.bytes(), path).json, nullptr, false);
    if (!piece.is_object() || piece["scenes"].empty() || piece["buffers"].size() != 1 ||
        piece["buffers"][0].contains("uri") || piece.contains("skins")) {
      return {};
    }
    for (const Json& image : piece["images"]) {
      if (!image.value("uri", "data:").starts_with("data:")) return {};
    }
    for (const char* list : kSharedLists) first_[list] = writer_.document()[list].size();
    GltfFile gltf(file.bytes(), path);
    std::vector<std::string> views = view_bytes_of(gltf);
    for (std::size_t i = 0; i < views.size(); ++i) writer_.add_view(std::move(views[i]), piece["bufferViews"][i]);
    piece.erase("bufferViews");
    for (const char* list : kSharedLists) {
      for (Json& item : piece[list]) {
        renumber(item, list, list);
        writer_.append(list, item);
      }
    }
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
      for (const Json& name : piece[list]) {
        Json& names = writer_.document()[list];
        if (std::count(names.begin(), names.end(), name) == 0) names.push_back(name);
      }
    }
    Prototype prototype{Json::object()};
    for (const Json& node : piece["scenes"].at(piece.value("scene", 0))["nodes"])
      add_node(piece["nodes"], node, 0, prototype);
    return prototype;
  }

  std::string finish(std::string_view scene) { return writer_.finish(scene); }

 private:
  // Moves each reference to a shared list past the items that were there before. `owner` is the key that holds `json`.
  void renumber(Json& json, std::string_view list, std::string_view owner) {
    static const std::map<std::string_view, const char*> refers_to{
        {"bufferView", "bufferViews"}, {"indices", "accessors"}, {"material", "materials"},
        {"index", "textures"},         {"source", "images"},     {"sampler", "samplers"}};
    for (auto item = json.begin(); item != json.end(); ++item) {
      const std::string key = json.is_object() ? item.key() : std::string(owner);
      // Draco's "attributes" number its own data.
      if (key == "extras" || (owner == "KHR_draco_mesh_compression" && key == "attributes")) continue;
      if (item->is_structured()) renumber(*item, list, key);
      if (!item->is_number_unsigned()) continue;
      const bool is_attribute = list == "meshes" && (owner == "attributes" || owner == "targets");
      if (is_attribute || refers_to.contains(key))
        *item = item->get<std::size_t>() + first_[is_attribute ? "accessors" : refers_to.at(key)];
    }
  }

  // Reading the tile set has shown that the nodes form a tree.
  void add_node(const Json& nodes, std::size_t root, std::size_t root_parent, Prototype& prototype) {
    std::vector<std::pair<std::size_t, std::size_t>> waiting{{root, root_parent}};
    while (!waiting.empty()) {
      const auto [index, parent] = waiting.back();
      waiting.pop_back();
      const Json& node = nodes.at(index);
      Json copy = Json::object();
      for (const char* key : {"name", "matrix", "translation", "rotation", "scale"}) {
        if (node.contains(key)) copy[key] = node[key];
      }
      if (node.contains("mesh")) copy["mesh"] = node["mesh"].get<std::size_t>() + first_["meshes"];
      for (const Json& child : node.value("children", Json::array())) waiting.emplace_back(child, prototype.size());
      prototype[parent]["children"].push_back(prototype.size());
      prototype.push_back(std::move(copy));
    }
  }

  GlbWriter writer_;
  std::map<std::string, std::size_t> first_;
  std::optional<std::size_t> plain_material_;
};

// Tiles that share a layer meet in its middle, so that no two faces lie in the same place.
Prototype add_voxels(Assets& assets, const TileSet& set, const Looks& looks, TileId tile, const Transform& to_y_up) {
  Mesh mesh;
  std::vector<Vec3> colours;
  for (const Quad& quad : merged_faces(looks.of_tile[tile], {{}, looks.size})) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    Vec3 colour;
    for (int channel = 0; channel < 3; ++channel) {
      const float value = (quad.colour >> 8 * channel & 255) / 255.0f;
      colour[channel] = value <= 0.04045f ? value / 12.92f : std::pow((value + 0.055f) / 1.055f, 2.4f);
    }
    for (const Int3 corner : quad.corners) {
      Vec3 point;
      for (int axis = 0; axis < 3; ++axis) {
        const float share = (corner[axis] - (looks.size[axis] - looks.pitch[axis]) / 2.0f) / looks.pitch[axis];
        point[axis] = std::clamp(share, 0.0f, 1.0f) * set.cell_size_m[axis];
      }
      mesh.vertices.push_back(to_y_up.point(point));
      colours.push_back(colour);
    }
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first, first + 2, first + 3});
  }
  return assets.add_mesh(name_of(set, tile), mesh, colours);
}

Prototype add_piece(Assets& assets, const Tile& tile) {
  if (tile.mesh.triangles.empty()) return {};
  try {
    Prototype prototype = assets.add_glb(tile.mesh_file);
    if (!prototype.empty()) return prototype;
  } catch (const Json::exception& error) {
    throw Error(ErrorKind::kBadInput, std::string("is a damaged .glb: ") + error.what(), tile.mesh_file);
  }
  return assets.add_mesh(tile.name, transformed(tile.mesh, tile.from_mesh_file.inverse()), {});
}

}  // namespace

void write_glb(const std::filesystem::path& path, const TileSet& set, const World& world) {
  const Transform to_y_up = to_y_up_metres({}), to_z_up = to_y_up.inverse();
  const Looks looks = upright_looks(set);
  const bool voxels_show = volume(set.tile_size) > 0;
  Assets assets;
  std::map<int, Prototype> prototypes;  // by tile for pieces, and by the complement of the oriented tile for voxels
  std::string nodes, roots;
  std::size_t count = 0;
  for_each_cell({{}, world.size}, [&](Int3 cell) {
    const TileId id = world[cell];
    const Tile& tile = set.tiles[set.oriented[id].tile];
    const bool is_piece = !tile.mesh_file.empty();
    if (is_piece ? !starts_mesh(set, id) : !voxels_show) return;
    const auto entry = prototypes.try_emplace(is_piece ? set.oriented[id].tile : ~id);
    Prototype& prototype = entry.first->second;
    if (entry.second) prototype = is_piece ? add_piece(assets, tile) : add_voxels(assets, set, looks, id, to_y_up);
    if (prototype.empty()) return;
    const Transform matrix = to_y_up * (is_piece ? placement(set, world, cell) * tile.from_mesh_file
                                                 : make_transform(corner_of(set, world, cell)) * to_z_up);
    const std::size_t first = count;
    roots.append(first > 0 ? "," : "").append(std::to_string(first));
    for (Json node : prototype) {
      if (node.contains("children")) {
        for (Json& child : node["children"]) child = child.get<std::size_t>() + first;
      }
      std::string text = node.dump();
      if (count == first) {
        const std::string placed = matrix == Transform{} ? "" : ",\"matrix\":" + matrix_of(matrix);
        text.insert(1, "\"name\":" + json_string(name_of(set, id)) + placed + (node.empty() ? "" : ","));
      }
      nodes.append(count++ > 0 ? "," : "").append(text);
    }
    if (nodes.size() > std::size_t{1} << 30)
      throw Error(ErrorKind::kResource, "the world has too many nodes for a .glb", path);
  });
  const std::string scene =
      count == 0 ? "" : R"(,"scene":0,"scenes":[{"nodes":[)" + roots + R"(]}],"nodes":[)" + nodes + "]";
  write_file(path, assets.finish(scene));
}

}  // namespace groundwork::tiles
