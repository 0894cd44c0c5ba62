#include "stage.h"

#include <functional>
#include <set>

#include "groundwork/core/paths.h"
#include "groundwork/model/bones.h"
#include "groundwork/model/placing.h"
#include "names.h"

namespace groundwork::exporting {
namespace {

constexpr std::array kPhysicsExtensions{"KHR_physics_rigid_bodies", "KHR_implicit_shapes", "OMI_physics_body",
                                        "OMI_physics_shape"};

std::array<Vec3, 3> columns_of(const Transform& t) {
  return {t.vector({1, 0, 0}), t.vector({0, 1, 0}), t.vector({0, 0, 1})};
}

bool scales_evenly(const Transform& transform) {
  const auto columns = columns_of(transform);
  const float square = dot(columns[0], columns[0]);
  for (int i = 0; i < 9; ++i) {
    const float expected = i / 3 == i % 3 ? square : 0;
    if (!(std::abs(dot(columns[i / 3], columns[i % 3]) - expected) < 2e-3f * square)) return false;
  }
  return true;
}

// `transform` scales evenly.
void set_transform(Json& node, const Transform& transform) {
  const auto scale = static_cast<float>(transform.scale());
  const auto [x, y, z] = columns_of(transform);
  const Quat rotation = quat_from_axes({x / scale, y / scale, z / scale});
  if (transform.point({}) != Vec3{}) node["translation"] = json_of(transform.point({}));
  if (rotation != Quat{}) node["rotation"] = json_of(rotation);
  if (std::abs(scale - 1) > 1e-5f) node["scale"] = {scale, scale, scale};
}

}  // namespace

Json json_of(Vec3 v) { return {v.x + 0.f, v.y + 0.f, v.z + 0.f}; }
Json json_of(Quat q) { return {q.x + 0.f, q.y + 0.f, q.z + 0.f, q.w + 0.f}; }

Stage::Stage(const DrawnModel& drawn, const Frame& frame, const std::string& name) {
  const Transform turn = to_y_up_metres(frame);
  Json roots = Json::array(), children = Json::array();
  if (drawn.glb.empty()) {
    drawing_nodes_ = {
        writer_.append("nodes", {{"name", name + "_mesh"}, {"mesh", add_mesh(transformed(drawn.mesh, turn), name)}})};
    children = drawing_nodes_;
  } else {
    // A skinned mesh follows its joints wherever its node is, and glTF wants that at the top.
    for (const Json& root : open(drawn, turn)) {
      (node(root).contains("skin") && !node(root).contains("children") ? roots : children).push_back(root);
    }
    if (turn != Transform{} && !children.empty()) {
      Json upright{{"name", name + "_upright"}, {"children", children}};
      set_transform(upright, turn);
      children = Json::array({writer_.append("nodes", upright)});
    }
  }
  body_node_ = writer_.append("nodes", {{"name", name + "_body"}});
  if (!children.empty()) node(body_node_)["children"] = children;
  roots.insert(roots.begin(), body_node_);
  document()["scenes"] = Json::array({{{"name", name}, {"nodes", roots}}});
  document()["scene"] = 0;
}

// Returns the nodes at the top of the scene.
Json Stage::open(const DrawnModel& drawn, const Transform& turn) {
  GltfFile gltf(drawn.glb, drawn.file);
  writer_ = GlbWriter(Json::parse(gltf.json().text()), view_bytes_of(gltf));
  drop_old_physics();
  std::set<std::size_t> joints, children;
  for (const JsonValue& skin : gltf.json().items_of("skins")) {
    for (const JsonValue& joint : skin["joints"].items()) joints.insert(joint.whole());
  }
  const std::vector<GltfNode> placed = gltf.placed_nodes();
  for (const auto& [index, to_world] : placed) {
    const JsonValue json = gltf.json()["nodes"].at(index);
    for (const JsonValue& child : json.items_of("children")) children.insert(child.whole());
    if (json.has("mesh")) drawing_nodes_.push_back(index);
    const bool can_carry = joints.contains(index) || (json.has("mesh") && !json.has("skin"));
    if (!can_carry || !scales_evenly(to_world)) continue;
    const std::string name = json.has("name") ? json["name"].string() : "";
    bones_.emplace(name, index);
    bones_.emplace(unique_node_name(name, index), index);
    bone_to_world_[index] = turn * to_world;
  }
  drop_old_collision();
  // A converted file's nodes are named after it, by us.
  const bool is_converted = extension_of(drawn.file) != ".glb" && extension_of(drawn.file) != ".gltf";
  for (Json& converted : document()["nodes"]) {
    const std::string name = converted.value("name", "");
    if (is_converted && name == drawn.file.stem().string() && means_something_to_godot(name))
      converted["name"] = name + "_mesh";
  }
  Json roots = Json::array();
  for (const GltfNode& candidate : placed) {
    if (!children.contains(candidate.index)) roots.push_back(candidate.index);
  }
  return roots;
}

// The nodes stay, empty, since others may refer to their indices.
void Stage::drop_old_collision() {
  const auto is_helper = [&](std::size_t index) { return is_helper_name(node(index).value("name", "")); };
  if (std::ranges::all_of(drawing_nodes_, is_helper)) return;
  std::vector<std::size_t> helpers = drawing_nodes_;
  std::erase_if(helpers, std::not_fn(is_helper));
  std::erase_if(drawing_nodes_, is_helper);
  for (const std::size_t index : helpers) {
    if (!is_collision_name(node(index).value("name", ""))) continue;
    document()["meshes"].at(node(index)["mesh"].get<std::size_t>()).erase("name");
    for (const char* key : {"name", "mesh", "skin", "weights"}) node(index).erase(key);
  }
}

void Stage::drop_old_physics() {
  const auto drop_from = [](Json& owner) {
    if (!owner.contains("extensions")) return;
    for (const char* extension : kPhysicsExtensions) owner["extensions"].erase(extension);
    if (owner["extensions"].empty()) owner.erase("extensions");
  };
  drop_from(document());
  for (Json& old : document()["nodes"]) drop_from(old);
  for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
    Json names = Json::array();
    for (const Json& name : document()[list]) {
      if (std::ranges::count(kPhysicsExtensions, name.get<std::string>()) == 0) names.push_back(name);
    }
    document()[list] = names;
  }
}

std::optional<std::size_t> Stage::bone_node(const std::string& name) const {
  const auto found = bones_.find(name);
  return name.empty() || found == bones_.end() ? std::nullopt : std::optional(found->second);
}

std::size_t Stage::add_mesh(const Mesh& mesh, const std::string& name) {
  const Json primitive = writer_.make_primitive(mesh.vertices, mesh.triangles);
  return writer_.append("meshes", {{"name", name}, {"primitives", Json::array({primitive})}});
}

std::size_t Stage::add_node(Json added, std::size_t parent, const Pose& pose) {
  const auto bone = bone_to_world_.find(parent);
  const Transform to_parent = bone == bone_to_world_.end() ? Transform{} : bone->second.inverse();
  set_transform(added, to_parent * make_transform(pose.position, pose.rotation));
  const std::size_t index = writer_.append("nodes", std::move(added));
  node(parent)["children"].push_back(index);
  return index;
}

void Stage::use_extension(const char* extension) {
  Json& used = document()["extensionsUsed"];
  if (std::find(used.begin(), used.end(), extension) == used.end()) used.push_back(extension);
}

std::size_t Stage::add_to_extension(const char* extension, const char* list, const Json& item) {
  use_extension(extension);
  Json& items = document()["extensions"][extension][list];
  const auto [entry, is_new] = extension_items_.emplace(std::string(extension) + list + item.dump(), items.size());
  if (is_new) items.push_back(item);
  return entry->second;
}

}  // namespace groundwork::exporting
