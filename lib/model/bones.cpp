#include "groundwork/model/bones.h"

#include <map>

#include "data.h"
#include "groundwork/core/lists.h"

namespace groundwork {
namespace {

std::size_t strongest_joint(const Primitive& primitive, std::size_t vertex) {
  float joint = 0, most = 0;
  for (int set = 0;; ++set) {
    const VertexAttribute* joints = primitive.find("JOINTS_" + std::to_string(set));
    const VertexAttribute* weights = primitive.find("WEIGHTS_" + std::to_string(set));
    if (joints == nullptr || weights == nullptr) return static_cast<std::size_t>(joint);
    for (int i = 0; i < 4; ++i) {
      if (weights->of(vertex)[i] > most) most = weights->of(vertex)[i], joint = joints->of(vertex)[i];
    }
  }
}

std::vector<std::string> distinct_node_names(const GltfJson& nodes) {
  std::vector<std::string> names;
  std::map<std::string, std::size_t> uses;
  for (const GltfJson& node : nodes)
    ++uses[names.emplace_back(node.contains("name") && node["name"].is_string() ? node["name"].get<std::string>()
                                                                                : "")];
  for (std::size_t node = 0; node < names.size(); ++node) {
    if (names[node].empty() || uses[names[node]] > 1) names[node] = unique_node_name(names[node], node);
  }
  return names;
}

}  // namespace

std::vector<std::string> Model::instance_names() const {
  const std::vector<std::string> names = distinct_node_names(data_->document.value("nodes", GltfJson::array()));
  return mapped(data_->instance_nodes, [&](std::size_t node) { return names[node]; });
}

Skeleton Model::skeleton() const {
  const GltfJson& document = data_->document;
  const std::vector<std::vector<std::size_t>>& joint_nodes = data_->joint_nodes;
  Skeleton skeleton;
  std::map<std::size_t, std::size_t> bone_of_node, parent_of_node;
  const GltfJson nodes = document.value("nodes", GltfJson::array());
  const std::vector<std::string> names = distinct_node_names(nodes);
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (!nodes[node].contains("children")) continue;
    for (const GltfJson& child : nodes[node]["children"]) {
      if (child.is_number()) parent_of_node[child.get<std::size_t>()] = node;
    }
  }
  for (const std::vector<std::size_t>& joints : joint_nodes) {
    for (const std::size_t node : joints) {
      if (!bone_of_node.emplace(node, skeleton.bones.size()).second) continue;
      skeleton.bones.push_back({names[node], {}});
    }
  }
  const auto bone_above = [&](std::size_t node) -> std::optional<std::size_t> {
    for (std::size_t steps = 0; steps < nodes.size() && parent_of_node.contains(node); ++steps) {
      if (node = parent_of_node[node]; bone_of_node.contains(node)) return bone_of_node[node];
    }
    return std::nullopt;
  };
  for (const auto& [node, bone] : bone_of_node) skeleton.bones[bone].parent = bone_above(node);

  for (std::size_t i = 0; i < instances().size(); ++i) {
    const Primitive& primitive = geometry()[instances()[i].primitive];
    const std::size_t node = data_->instance_nodes[i];
    const std::optional<std::size_t> carrier = bone_of_node.contains(node) ? bone_of_node[node] : bone_above(node);
    for (std::size_t v = 0; v < primitive.vertices.size(); ++v)
      skeleton.bone_of_vertex.push_back(
          joint_nodes[i].empty() ? carrier : bone_of_node[joint_nodes[i][strongest_joint(primitive, v)]]);
  }
  return skeleton;
}

}  // namespace groundwork
