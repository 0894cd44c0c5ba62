// A Godot scene: the tiles as a GridMap with its MeshLibrary, and each prop as a body.
#include "export/godot_resources.h"
#include "export/looks.h"
#include "export/writers.h"
#include "groundwork/containers/json.h"
#include "groundwork/core/files.h"
#include "groundwork/core/lists.h"
#include "groundwork/core/names.h"
#include "groundwork/image/png.h"

namespace groundwork::tiles {
namespace {

// GridMap's numbers for quarter turns about its Y.
constexpr std::array<int, 4> kTurnIndices{0, 16, 10, 22};

using Textures = std::vector<std::pair<const Picture*, std::string>>;

Textures textures_of(const std::filesystem::path& scene, const TileSet& set) {
  Textures textures;
  for (const Part& part : all_parts(set)) {
    for (const PieceNode& node : part.piece->nodes) {
      for (const Surface& surface : *node.surfaces) {
        const Picture* picture = surface.material->base.get();
        if (!picture || std::ranges::count(textures, picture, &Textures::value_type::first) > 0) continue;
        textures.emplace_back(picture, scene.stem().string() + ".texture" + std::to_string(textures.size() + 1) +
                                           (is_png(picture->bytes) ? ".png" : ".jpg"));
      }
    }
  }
  return textures;
}

std::string node_name(const std::string& name) { return collision_name(Engine::kUnreal, name).substr(3); }

class GridMap {
 public:
  GridMap(const TileSet& set, const World& world, const Textures& textures, const ExportSettings& settings)
      : set_(set), world_(world), resources_(textures), colliders_(settings) {}

  void add(const DressedCell& cell) {
    for (const Part& prop : cell.props) add_prop(prop, cell.to_world * prop.to_tile);
    if (cell.parts.empty()) return;
    // An item is turned by the map where that can be, and else has an item for each orientation.
    const OrientedTile& tile = set_.oriented[cell.tile];
    const Vec3 size = set_.cell_size_m;
    const bool turns = set_.tiles[tile.tile].dressing && volume(set_.tiles[tile.tile].cells) == 1;
    const int turn = !turns ? 0 : tile.orientation < 4 ? tile.orientation : (8 - tile.orientation) % 4;
    const Vec3 middle = corner_of(set_, world_, cell.cell) + Vec3{size.x / 2, size.y / 2, 0};
    const Int3 key{turns ? tile.tile : ~cell.tile, turns && tile.orientation >= 4, static_cast<int>(cell.variant)};
    const auto [item, is_new] = items_.try_emplace(key, items_.size());
    if (is_new) add_item(item->second, cell, turns, turn_by(-90.0 * turn) * make_transform(-middle) * cell.to_world);
    // Its x, y and z have 16 bits each, and its z runs south.
    cells_.push_back(cell.cell[0] | cell.cell[2] << 16);
    cells_.push_back((-1 - cell.cell[1]) & 0xffff);
    cells_.push_back(item->second | kTurnIndices[turn] << 16);
  }

  std::string text(const std::string& name) {
    const Vec3 size = set_.cell_size_m;
    const std::string library = resources_.add("MeshLibrary", library_);
    return "[gd_scene format=3]\n" + resources_.text() + "\n[node name=\"" + node_name(name) + "\" type=\"Node3D\"]\n" +
           "\n[node name=\"GridMap\" type=\"GridMap\" parent=\".\"]\ntransform = " +
           godot_transform(make_transform(corner_of(set_, world_, {}))) + "\nmesh_library = " + library +
           "\ncell_size = " + godot_value("Vector3", {size.x, size.z, size.y}) +
           "\ncell_center_y = false\ndata = {\n\"cells\": PackedInt32Array(" +
           listed(cells_, ", ", [](int number) { return std::to_string(number); }) +
           ")\n}\n\n[node name=\"Props\" type=\"Node3D\" parent=\".\"]\n" + props_;
  }

 private:
  struct Body {
    std::string mesh;
    std::vector<std::string> shapes;
  };

  Body add_body(const Parts& parts, const Transform& transform) {
    Body body{resources_.add_mesh(merged(parts, transform)), {}};
    for (const Part& part : parts) {
      for (const Collider& collider : colliders_.of(part))
        body.shapes.push_back(resources_.add_shape(collider, transform * part.to_tile));
    }
    return body;
  }

  void add_item(int number, const DressedCell& cell, bool turns, const Transform& to_item) {
    if (number > 0xffff) throw Error(ErrorKind::kResource, "a GridMap holds at most 65,536 kinds of tile", set_.file);
    const Tile& tile = set_.tiles[set_.oriented[cell.tile].tile];
    std::string name = turns ? tile.name + (to_item.determinant() < 0 ? " mirrored" : "") : name_of(set_, cell.tile);
    if (cell.variant > 0) name += " " + std::to_string(cell.variant + 1);
    const Body body = add_body(cell.parts, to_item);
    const std::string item = "item/" + std::to_string(number), identity = godot_transform({});
    library_ += item + "/name = " + json_string(name) + "\n" + item + "/mesh = " + body.mesh + "\n" + item +
                "/shapes = [" +
                listed(body.shapes, ", ", [&](const std::string& shape) { return shape + ", " + identity; }) + "]\n";
  }

  void add_prop(const Part& prop, const Transform& to_world) {
    // A body may be neither mirrored nor scaled, so it takes the prop as that stands, but for its turn.
    const Vec3 x = to_world.vector({1, 0, 0});
    const Transform placed =
        make_transform(to_world.point({})) * turn_by(std::atan2(x.y, x.x) * 180 / std::numbers::pi);
    const Transform rest = placed.inverse() * to_world;
    const auto rounded = [&](int axis) {
      return static_cast<int>(std::lround(std::clamp(rest.rows[axis][axis], -1e5, 1e5) * 1000));
    };
    const auto [entry, is_new] = bodies_.try_emplace({prop.piece, {rounded(0), rounded(1), rounded(2)}});
    if (is_new) entry->second = add_body({{prop.piece}}, rest);
    const std::string name = node_name(prop.piece->name) + "_" + std::to_string(++prop_count_),
                      parent = "\" parent=\"Props/" + name + "\"]\n";
    props_ += "\n[node name=\"" + name +
              "\" type=\"StaticBody3D\" parent=\"Props\"]\ntransform = " + godot_transform(placed) +
              "\n\n[node name=\"Mesh\" type=\"MeshInstance3D" + parent + "mesh = " + entry->second.mesh + "\n";
    int count = 0;
    for (const std::string& shape : entry->second.shapes) {
      props_.append("\n[node name=\"Shape")
          .append(std::to_string(++count))
          .append("\" type=\"CollisionShape3D")
          .append(parent);
      props_.append("shape = ").append(shape) += '\n';
    }
  }

  const TileSet& set_;
  const World& world_;
  GodotResources resources_;
  Colliders colliders_;
  std::map<Int3, int> items_;
  std::map<std::pair<std::shared_ptr<const Piece>, Int3>, Body> bodies_;
  std::vector<int> cells_;
  std::string library_, props_;
  std::size_t prop_count_ = 0;
};

}  // namespace

std::vector<std::filesystem::path> textures_beside(const std::filesystem::path& scene, const TileSet& set) {
  return mapped(textures_of(scene, set), [&](const auto& texture) { return scene.parent_path() / texture.second; });
}

void write_grid_map(const std::filesystem::path& path, const TileSet& set, const World& world,
                    const ExportSettings& settings) {
  const Textures textures = textures_of(path, set);
  const World upright = upright_world(set, world);
  GridMap map(set, upright, textures, settings);
  for_each_dressed_cell(set, upright, true, [&](const DressedCell& cell) { map.add(cell); });
  OutputGroup files;
  for (const auto& [picture, name] : textures) write_file(path.parent_path() / name, picture->bytes);
  write_file(path, map.text(path.stem().string()));
  files.commit();
}

}  // namespace groundwork::tiles
