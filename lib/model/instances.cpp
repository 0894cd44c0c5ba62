// Where the scene puts each primitive.
#include <set>

#include "data.h"
#include "groundwork/core/components.h"
#include "groundwork/core/text.h"
#include "groundwork/geometry/boxes.h"
#include "groundwork/model/placing.h"

namespace groundwork::model_io {
namespace {

constexpr std::size_t kMostDrawnItems = 50'000'000;

std::vector<Transform> joints_of(GltfFile& gltf, const JsonValue& skin, const std::vector<Transform>& to_world) {
  std::vector<Transform> joints;
  for (const JsonValue& joint : skin["joints"].items()) joints.push_back(to_world[joint.whole(to_world.size() - 1)]);
  if (joints.empty()) skin.fail("the skin has no joints");
  if (const auto accessor = skin.find("inverseBindMatrices")) {
    const std::vector<float> columns = gltf.floats(*accessor, 16);
    if (columns.size() < 16 * joints.size()) accessor->fail("there are fewer matrices than joints");
    for (std::size_t i = 0; i < joints.size(); ++i) {
      Transform unbind;
      for (int entry = 0; entry < 12; ++entry)
        unbind.rows[entry % 3][entry / 3] = columns[16 * i + entry / 3 * 4 + entry % 3];
      joints[i] = joints[i] * unbind;
    }
  }
  return joints;
}

// What is drawn in a node's place at that level.
std::optional<JsonValue> node_at_level(const GltfFile& gltf, const JsonValue& node, std::size_t level) {
  if (const auto extensions = node.find("extensions"); extensions && extensions->has("MSFT_lod") && level > 0) {
    return gltf.json()["nodes"].at((*extensions)["MSFT_lod"]["ids"].at(level - 1).whole());
  }
  if (node.has("name") && node["name"].string().ends_with("_LOD" + std::to_string(level))) return node;
  return std::nullopt;
}

void check_joints(const Primitive& primitive, std::size_t joints, const JsonValue& node) {
  for (const VertexAttribute& attribute : primitive.attributes) {
    const auto is_out_of_range = [&](float joint) { return joint < 0 || joint >= static_cast<float>(joints); };
    if (attribute.name.starts_with("JOINTS_") &&
        std::any_of(attribute.values.begin(), attribute.values.end(), is_out_of_range)) {
      node.fail("a vertex names a joint that its skin doesn't have");
    }
  }
}

// A helper that shares its mesh with a drawn node gets a copy, which no level then replaces.
void find_helpers(const std::vector<JsonValue>& nodes, const std::vector<GltfNode>& placed, Model::Data& data) {
  const auto is_named_so = [](const JsonValue& node) {
    const auto name = node.find("name");
    return name && name->is_string() && is_helper_name(name->string());
  };
  std::set<std::uint64_t> drawn_meshes;
  for (const GltfNode& place : placed) {
    const JsonValue& node = nodes[place.index];
    if (node.has("mesh") && !is_named_so(node)) drawn_meshes.insert(node["mesh"].whole());
  }
  data.is_helper.assign(nodes.size(), false);
  for (std::size_t i = 0; i < nodes.size() && !drawn_meshes.empty(); ++i) {
    data.is_helper[i] = nodes[i].has("mesh") && is_named_so(nodes[i]);
    if (!data.is_helper[i] || !drawn_meshes.contains(nodes[i]["mesh"].whole())) continue;
    GltfJson& meshes = data.document["meshes"];
    data.document["nodes"][i]["mesh"] = meshes.size();
    meshes.push_back(GltfJson(meshes[nodes[i]["mesh"].whole()]));
  }
}

}  // namespace

void place_instances(GltfFile& gltf, std::optional<std::size_t> level, Model::Data& data) {
  const std::vector<JsonValue> nodes = gltf.json().items_of("nodes");
  const std::size_t mesh_count = gltf.json().items_of("meshes").size();
  std::vector<std::vector<std::size_t>> primitives_of(mesh_count);
  std::vector<Box> boxes;
  for (std::size_t i = 0; i < data.slots.size(); ++i) {
    primitives_of[data.slots[i].mesh].push_back(i);
    boxes.push_back(bounds(data.geometry[i]));
  }
  for (const JsonValue& node : nodes) {
    if (const auto mesh = node.find("mesh")) gltf.json()["meshes"].at(mesh->whole());
  }
  const std::vector<GltfNode> placed = gltf.placed_nodes();
  std::vector<Transform> to_world(nodes.size());
  for (const GltfNode& node : placed) to_world[node.index] = node.to_world;

  find_helpers(nodes, placed, data);
  data.node_sizes.assign(nodes.size(), 0);
  std::size_t drawn = 0;
  for (const GltfNode& place : placed) {
    const std::optional<JsonValue> shown = level ? node_at_level(gltf, nodes[place.index], *level) : nodes[place.index];
    if (!shown || !shown->has("mesh") || data.is_helper[place.index]) continue;
    const JsonValue& node = *shown;
    std::vector<Transform> joints;
    std::vector<std::size_t> joint_nodes;
    if (const auto index = node.find("skin")) {
      const JsonValue skin = gltf.json()["skins"].at(index->whole());
      joints = joints_of(gltf, skin, to_world);
      for (const JsonValue& joint : skin["joints"].items()) joint_nodes.push_back(joint.whole());
    }
    Box box;
    for (const Transform& copy : joints.empty() ? gltf.copies_of(node, place.to_world) : std::vector{joints.front()}) {
      for (const std::size_t i : primitives_of[node["mesh"].whole()]) {
        if (!joints.empty()) check_joints(data.geometry[i], joints.size(), node);
        drawn += 1 + std::max(data.geometry[i].triangles.size(), data.geometry[i].vertices.size());
        if (drawn > kMostDrawnItems)
          node.fail("the scene draws over " + with_commas(kMostDrawnItems) + " triangles or vertices");
        data.instances.push_back({i, copy, joints});
        data.instance_nodes.push_back(place.index);
        data.joint_nodes.push_back(joint_nodes);
        if (!boxes[i].empty()) box = joined(box, moved(boxes[i], copy));
      }
    }
    if (!box.empty()) data.node_sizes[place.index] = largest(box.size());
  }
}

}  // namespace groundwork::model_io
