// A world as a .glb: a node for each cell, or one for all the copies of each piece.
#include <set>

#include "export/colliders.h"
#include "export/glb_assets.h"
#include "export/looks.h"
#include "export/writers.h"
#include "groundwork/core/files.h"
#include "groundwork/core/frame.h"
#include "groundwork/core/lists.h"
#include "groundwork/core/names.h"

namespace groundwork::tiles {
namespace {

using Nodes = std::vector<std::size_t>;

std::array<Vec3, 3> axes_of(const Transform& transform) {
  return {transform.vector({1, 0, 0}), transform.vector({0, 1, 0}), transform.vector({0, 0, 1})};
}

// glTF's nodes can turn, scale and mirror, but not shear.
bool is_sheared(const Transform& transform) {
  const auto [x, y, z] = axes_of(transform);
  const auto leans = [](Vec3 a, Vec3 b) { return std::abs(dot(normalized(a), normalized(b))) > 1e-5f; };
  return leans(x, y) || leans(y, z) || leans(x, z);
}

std::string matrix_of(const Transform& transform) {
  std::string text = "[";
  for (int column = 0; column < 4; ++column) {
    for (int row = 0; row < 3; ++row)
      text.append(to_text(static_cast<float>(transform.rows[row][column]) + 0.0f)) += ',';
    text += column < 3 ? "0," : "1]";
  }
  return text;
}

std::string list_of(const Nodes& nodes) {
  return "[" + listed(nodes, ",", [](std::size_t node) { return std::to_string(node); }) + "]";
}

// Engines that know no name for collision would draw it.
std::shared_ptr<const Material> invisible_material() {
  static const auto material = std::make_shared<const Material>(
      Material{R"({"name":"collision","alphaMode":"MASK","pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0]}})"});
  return material;
}

class GlbWorld {
 public:
  GlbWorld(const std::filesystem::path& path, const ExportSettings& settings)
      : path_(path), settings_(settings), colliders_(settings) {}

  void add(const std::string& name, const DressedCell& cell) {
    std::vector<Placed> placed;
    for (const Part& part : cell.all()) {
      const Transform to_world = cell.to_world * part.to_tile;
      add_drawn(part, to_world, placed);
      if (settings_.engine == Engine::kGodot || settings_.engine == Engine::kUnreal)
        add_collision(part, to_world, placed);
    }
    if (placed.size() == 1 && placed[0].name == name) {
      roots_.push_back(add_node(name, placed[0].to_world, mesh_member(placed[0].mesh)));
    } else if (!placed.empty()) {
      const Transform to_cell = cell.to_world.inverse();
      const Nodes children = mapped(
          placed, [&](const Placed& one) { return add_node(one.name, to_cell * one.to_world, mesh_member(one.mesh)); });
      roots_.push_back(add_node(name, cell.to_world, ",\"children\":" + list_of(children)));
    }
  }

  void add_whole_collision(const Mesh& mesh) {
    if (mesh.triangles.empty()) return;
    const std::string file = path_.filename().string(),
                      name = collision_name(*settings_.engine, file.substr(0, file.find('.')));
    roots_.push_back(add_node(name, {}, mesh_member(assets_.add_mesh(name, {{mesh, {}, invisible_material()}}))));
  }

  Exported write() {
    for (const auto& [mesh, batch] : batches_) add_batch(mesh, batch);
    const std::string scene = R"(,"scene":0,"scenes":[{"nodes":)" + list_of(roots_) + R"(}],"nodes":[)" + nodes_ + "]";
    write_file(path_, assets_.finish(roots_.empty() ? "" : scene));
    return {draw_calls_};
  }

 private:
  struct Placed {
    std::string name;
    std::size_t mesh;
    Transform to_world;
  };
  struct Whole {
    std::string name;
    Surfaces surfaces;
  };
  struct Batch {
    std::string name;
    std::vector<float> moves, turns, scales;
  };

  static std::string mesh_member(std::size_t mesh) { return ",\"mesh\":" + std::to_string(mesh); }

  std::size_t add_node(const std::string& name, const Transform& to_parent, const std::string& members) {
    const Transform matrix = in_y_up(to_parent);
    nodes_.append(node_count_ > 0 ? "," : "").append("{\"name\":").append(json_string(name));
    if (matrix != Transform{}) nodes_.append(",\"matrix\":").append(matrix_of(matrix));
    nodes_.append(members) += '}';
    if (nodes_.size() > std::size_t{1} << 30)
      throw Error(ErrorKind::kResource, "the world has too many nodes for a .glb", path_);
    return node_count_++;
  }

  // What a node can't do to the surfaces is done to a copy of them. Engines don't turn a mirrored instance's faces
  // over.
  Placed place(const std::string& name, const Surfaces& surfaces, const Transform& to_world) {
    Transform baked;
    if (is_sheared(to_world)) {
      baked = make_transform(-to_world.point({})) * to_world;
    } else if (settings_.instancing && to_world.determinant() < 0) {
      baked.rows[0][0] = -1;
    }
    const auto [entry, is_new] = meshes_.try_emplace({&surfaces, baked == Transform{} ? "" : matrix_of(baked)});
    if (is_new) {
      Surfaces copy;
      merge_into(copy, surfaces, baked);
      entry->second = assets_.add_mesh(name, copy);
    }
    return {name, entry->second, baked == Transform{} ? to_world : to_world * baked.inverse()};
  }

  // The piece as one mesh. Unreal finds a mesh's hulls by its name, so no two have the same.
  const Whole& whole_of(const Part& part) {
    const auto [entry, is_new] = wholes_.try_emplace(part.piece);
    if (!is_new) return entry->second;
    std::string name =
        settings_.engine == Engine::kUnreal ? collision_name(Engine::kUnreal, part.piece->name) : part.piece->name;
    while (!names_.insert(name).second) name += 'b';
    return entry->second = {name, merged(*part.piece)};
  }

  // A piece's own collision keeps its name, for an importer that knows it.
  const Surfaces& hidden(const PieceNode& node) {
    Surfaces& surfaces = collision_surfaces_.try_emplace(node.surfaces.get(), *node.surfaces).first->second;
    for (Surface& surface : surfaces) surface.material = invisible_material();
    return surfaces;
  }

  void add_drawn(const Part& part, const Transform& to_world, std::vector<Placed>& placed) {
    if (!settings_.instancing && settings_.engine != Engine::kUnreal) {
      kept_.insert(part.piece);
      for (const PieceNode& node : part.piece->nodes) {
        if (node.use == PieceNode::Use::kDrawn) {
          placed.push_back(place(node.name, *node.surfaces, to_world * node.to_piece));
          draw_calls_ += node.surfaces->size();
        } else if (!settings_.engine && settings_.collision == CollisionSource::kAuto) {
          placed.push_back(place(node.name, hidden(node), to_world * node.to_piece));
        }
      }
      return;
    }
    const Whole& whole = whole_of(part);
    if (whole.surfaces.empty()) return;
    const Placed one = place(whole.name, whole.surfaces, to_world);
    if (!batches_.contains(one.mesh)) draw_calls_ += whole.surfaces.size();
    if (!settings_.instancing) return placed.push_back(one);
    Batch& batch = batches_[one.mesh];
    batch.name = whole.name;
    const Transform matrix = in_y_up(one.to_world);
    std::array<Vec3, 3> axes = axes_of(matrix);
    for (int axis = 0; axis < 3; ++axis) {
      batch.moves.push_back(static_cast<float>(matrix.rows[axis][3]));
      batch.scales.push_back(length(axes[axis]));
      axes[axis] = normalized(axes[axis]);
    }
    const Quat turn = quat_from_axes(axes);
    batch.turns.insert(batch.turns.end(), {turn.x, turn.y, turn.z, turn.w});
  }

  // Godot makes a body of each node, and Unreal gives a mesh's hulls to all its copies.
  void add_collision(const Part& part, const Transform& to_world, std::vector<Placed>& placed) {
    const std::vector<Collider>& colliders = colliders_.of(part);
    for (std::size_t i = 0; i < colliders.size(); ++i) {
      const auto [entry, is_new] = collision_surfaces_.try_emplace(&colliders[i]);
      if (is_new) entry->second = {{colliders[i].mesh, {}, plain_material()}};
      if (settings_.engine == Engine::kUnreal) {
        if (is_new) placed.push_back(place(unreal_hull_name(whole_of(part).name, i), entry->second, to_world));
        continue;
      }
      std::string name = collision_name(Engine::kGodot, part.piece->name + " " + std::to_string(bodies_++));
      if (colliders[i].is_convex) name.insert(name.rfind('-') + 1, "conv");
      placed.push_back(place(name, entry->second, to_world));
    }
  }

  void add_batch(std::size_t mesh, const Batch& batch) {
    assets_.use_extension("EXT_mesh_gpu_instancing");
    GltfJson extensions;
    GltfJson& attributes = extensions["EXT_mesh_gpu_instancing"]["attributes"];
    attributes["TRANSLATION"] = assets_.add_instance_values(batch.moves, 3);
    attributes["ROTATION"] = assets_.add_instance_values(batch.turns, 4);
    attributes["SCALE"] = assets_.add_instance_values(batch.scales, 3);
    roots_.push_back(add_node(batch.name, {}, mesh_member(mesh) + ",\"extensions\":" + extensions.dump()));
  }

  const std::filesystem::path& path_;
  const ExportSettings& settings_;
  Colliders colliders_;
  GlbAssets assets_;
  std::set<std::shared_ptr<const Piece>> kept_;  // so that the addresses of their surfaces stay theirs
  std::map<std::pair<const Surfaces*, std::string>, std::size_t> meshes_;
  std::map<std::shared_ptr<const Piece>, Whole> wholes_;
  std::map<const void*, Surfaces> collision_surfaces_;  // by what they were made from
  std::map<std::size_t, Batch> batches_;                // by mesh
  std::set<std::string> names_;
  std::string nodes_;
  Nodes roots_;
  std::size_t node_count_ = 0, draw_calls_ = 0, bodies_ = 0;
};

}  // namespace

Exported write_glb(const std::filesystem::path& path, const TileSet& set, const World& world,
                   const ExportSettings& settings) {
  GlbWorld glb(path, settings);
  for_each_dressed_cell(set, upright_world(set, world), true,
                        [&](const DressedCell& cell) { glb.add(name_of(set, cell.tile), cell); });
  if (settings.engine && settings.engine != Engine::kGodot && settings.engine != Engine::kUnreal)
    glb.add_whole_collision(export_collision(set, world, settings));
  return glb.write();
}

}  // namespace groundwork::tiles
