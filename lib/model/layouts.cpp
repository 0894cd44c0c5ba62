// The ways to put levels of detail in a .glb.
#include <map>

#include "data.h"
#include "groundwork/core/components.h"
#include "groundwork/core/error.h"

namespace groundwork {
namespace {
using model_io::Editor;

constexpr const char* kInstancing = "EXT_mesh_gpu_instancing";

// Takes what belongs to drawing the mesh out of a node, as a node of its own.
GltfJson take_drawing(GltfJson& node) {
  GltfJson drawing = GltfJson::object();
  for (const char* key : {"mesh", "skin", "weights"}) {
    if (node.contains(key)) drawing[key] = node[key];
    node.erase(key);
  }
  if (node.contains("extensions") && node["extensions"].contains(kInstancing)) {
    drawing["extensions"][kInstancing] = node["extensions"][kInstancing];
    node["extensions"].erase(kInstancing);
    if (node["extensions"].empty()) node.erase("extensions");
  }
  return drawing;
}

// Hands each node's animations of morph weights on to the nodes that now draw its mesh.
void retarget_weights(GltfJson& document, const std::map<std::size_t, std::vector<std::size_t>>& heirs) {
  if (!document.contains("animations")) return;
  GltfJson animations = GltfJson::array();
  for (GltfJson& animation : document["animations"]) {
    GltfJson channels = GltfJson::array();
    for (GltfJson& channel : animation["channels"]) {
      GltfJson& target = channel["target"];
      const auto found = target["path"] == "weights" && target.contains("node")
                             ? heirs.find(target["node"].get<std::size_t>())
                             : heirs.end();
      if (found == heirs.end()) {
        channels.push_back(channel);
        continue;
      }
      for (const std::size_t heir : found->second) {
        target["node"] = heir;
        channels.push_back(channel);
      }
    }
    animation["channels"] = channels;
    if (!channels.empty()) animations.push_back(animation);
  }
  document["animations"] = animations;
  if (animations.empty()) document.erase("animations");
}

// Gives each node that draws a mesh a new node for each level, which keep its drawing while it keeps its place in the
// hierarchy, its transform and its animations. `link` gets the old node's index and those of the new ones.
using Link = std::function<void(GltfJson& nodes, std::size_t node, const std::vector<std::size_t>& levels)>;

std::string with_level_nodes(const Model::Data& data, const std::vector<Geometry>& levels, const Link& link,
                             const char* extension) {
  Editor editor(data);
  GltfJson& document = editor.document();
  const std::vector<bool> is_left = editor.replace_meshes(levels.at(0));
  std::vector<std::vector<GltfJson>> meshes(is_left.size());
  for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
    meshes[mesh].push_back(is_left[mesh] ? GltfJson(mesh) : GltfJson());
    for (std::size_t level = 1; level < levels.size(); ++level) {
      meshes[mesh].push_back(editor.add_mesh(mesh, levels[level], "_LOD" + std::to_string(level)));
    }
  }
  GltfJson& nodes = document["nodes"];
  std::map<std::size_t, std::vector<std::size_t>> heirs;
  for (std::size_t node = 0, count = nodes.size(); node < count; ++node) {
    if (!nodes[node].contains("mesh")) continue;
    const GltfJson drawing = take_drawing(nodes[node]), name = nodes[node].value("name", GltfJson());
    std::vector<std::size_t> added, &drawn = heirs[node];
    for (const GltfJson& mesh : meshes.at(drawing["mesh"].get<std::size_t>())) {
      GltfJson level = mesh.is_null() ? GltfJson::object() : drawing;
      if (!mesh.is_null()) level["mesh"] = mesh;
      if (!mesh.is_null()) drawn.push_back(nodes.size());
      level["name"] = (name.is_string() ? name.get<std::string>() : "Node" + std::to_string(node)) + "_LOD" +
                      std::to_string(added.size());
      added.push_back(nodes.size());
      nodes.push_back(std::move(level));
    }
    link(nodes, node, added);
  }
  retarget_weights(document, heirs);
  if (extension != nullptr) document["extensionsUsed"].push_back(extension);
  return editor.finish();
}

// Only what is needed for the geometry is checked on reading; the rest of the document may still be malformed.
template <typename Write>
std::string naming_faults(const Model::Data& data, const Write& write) {
  try {
    return write();
  } catch (const GltfJson::exception& fault) {
    throw Error(ErrorKind::kBadInput, std::string("is not valid glTF: ") + fault.what(), data.files.front());
  }
}

}  // namespace

std::string Model::to_glb(const Geometry& geometry) const {
  return naming_faults(*data_, [&] {
    Editor editor(*data_);
    const std::vector<bool> is_left = editor.replace_meshes(geometry);
    GltfJson& nodes = editor.document()["nodes"];
    std::map<std::size_t, std::vector<std::size_t>> heirs;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      if (!nodes[node].contains("mesh") || is_left.at(nodes[node]["mesh"].get<std::size_t>())) continue;
      take_drawing(nodes[node]);
      heirs[node] = {};
    }
    retarget_weights(editor.document(), heirs);
    return editor.finish();
  });
}

std::string Model::to_glb_with_msft_lod(const std::vector<Geometry>& levels,
                                        const std::vector<double>& screen_heights) const {
  if (levels.size() == 1) return to_glb(levels.front());
  const Vec3 size = bounds(posed(geometry())).size();
  const Link link = [&](GltfJson& nodes, std::size_t node, const std::vector<std::size_t>& added) {
    nodes[node]["children"].push_back(added.front());
    GltfJson& finest = nodes[added.front()];
    finest["extensions"]["MSFT_lod"]["ids"] = std::vector(added.begin() + 1, added.end());
    // A reader measures each node by itself, and all parts should switch at the same distance.
    const double share = data_->node_sizes[node] > 0 ? data_->node_sizes[node] / largest(size) : 1;
    for (const double height : screen_heights)
      finest["extras"]["MSFT_screencoverage"].push_back(height * std::min(share, 1.0));
  };
  return naming_faults(*data_, [&] { return with_level_nodes(*data_, levels, link, "MSFT_lod"); });
}

std::string Model::to_glb_with_lod_nodes(const std::vector<Geometry>& levels) const {
  const Link link = [](GltfJson& nodes, std::size_t node, const std::vector<std::size_t>& added) {
    for (const std::size_t level : added) nodes[node]["children"].push_back(level);
  };
  return naming_faults(*data_, [&] { return with_level_nodes(*data_, levels, link, nullptr); });
}

}  // namespace groundwork
