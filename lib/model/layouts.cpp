// The ways to put levels of detail in a .glb.
#include <map>

#include "data.h"
#include "groundwork/core/components.h"
#include "groundwork/core/error.h"
#include "groundwork/core/lists.h"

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

std::string with_level_nodes(const Model::Data& data, const std::vector<Geometry>& levels,
                             const std::vector<const Model::Data*>& further, const Link& link, const char* extension) {
  Editor editor(data);
  GltfJson& document = editor.document();
  const std::vector<bool> is_left = editor.replace_meshes(levels.at(0));
  GltfJson& nodes = document["nodes"];
  const auto has_levels = [&](std::size_t node) { return nodes[node].contains("mesh") && !data.is_helper[node]; };
  std::vector<std::vector<GltfJson>> meshes(is_left.size());
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (has_levels(node)) meshes.at(nodes[node]["mesh"].get<std::size_t>()).resize(levels.size() + further.size());
  }
  for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
    if (meshes[mesh].empty()) continue;
    if (is_left[mesh]) meshes[mesh][0] = mesh;
    for (std::size_t level = 1; level < levels.size(); ++level)
      meshes[mesh][level] = editor.add_mesh(mesh, levels[level], "_LOD" + std::to_string(level));
  }
  std::map<std::size_t, std::vector<std::size_t>> heirs;
  const auto add_levels = [&](std::size_t node, const GltfJson& drawing, const std::vector<GltfJson>& own_meshes) {
    const GltfJson name = nodes[node].value("name", GltfJson());
    std::vector<std::size_t> added, &drawn = heirs[node];
    for (const GltfJson& mesh : own_meshes) {
      GltfJson level = mesh.is_null() ? GltfJson::object() : drawing;
      if (!mesh.is_null()) level["mesh"] = mesh;
      if (!mesh.is_null()) drawn.push_back(nodes.size());
      level["name"] = (name.is_string() ? name.get<std::string>() : "Node" + std::to_string(node)) + "_LOD" +
                      std::to_string(added.size());
      added.push_back(nodes.size());
      nodes.push_back(std::move(level));
    }
    link(nodes, node, added);
  };
  for (std::size_t node = 0; node < data.is_helper.size(); ++node) {
    if (!has_levels(node)) continue;
    const GltfJson drawing = take_drawing(nodes[node]);
    add_levels(node, drawing, meshes[drawing["mesh"].get<std::size_t>()]);
  }
  if (!further.empty()) {
    // They stand for the whole model, so they get a root of their own, which is empty at the finer levels.
    std::vector<GltfJson> own_meshes(levels.size());
    for (const Model::Data* model : further)
      own_meshes.emplace_back(editor.add_model(*model, "Whole_LOD" + std::to_string(own_meshes.size())));
    if (document.contains("scenes")) document["scenes"][document.value("scene", 0u)]["nodes"].push_back(nodes.size());
    nodes.push_back({{"name", "Whole"}});
    add_levels(nodes.size() - 1, GltfJson::object(), own_meshes);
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
    throw invalid_gltf(fault, data.files.front());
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

std::string Model::to_glb_with_levels(const std::vector<Geometry>& levels, const std::vector<Model>& further,
                                      LodNodes nodes, const std::vector<double>& screen_heights) const {
  const auto write = [&](const Link& link, const char* extension) {
    const auto data_of = [](const Model& model) { return model.data_.get(); };
    return naming_faults(*data_,
                         [&] { return with_level_nodes(*data_, levels, mapped(further, data_of), link, extension); });
  };
  if (nodes == LodNodes::kSiblings) {
    return write(
        [](GltfJson& all, std::size_t node, const std::vector<std::size_t>& added) {
          for (const std::size_t level : added) all[node]["children"].push_back(level);
        },
        nullptr);
  }
  if (levels.size() + further.size() == 1) return to_glb(levels.front());
  const Vec3 size = bounds(posed(geometry())).size();
  const Link link = [&](GltfJson& all, std::size_t node, const std::vector<std::size_t>& added) {
    all[node]["children"].push_back(added.front());
    GltfJson& finest = all[added.front()];
    finest["extensions"]["MSFT_lod"]["ids"] = std::vector(added.begin() + 1, added.end());
    // A reader measures each node by itself, and all parts should switch at the same distance.
    const std::vector<float>& sizes = data_->node_sizes;
    const double share = node < sizes.size() && sizes[node] > 0 ? sizes[node] / largest(size) : 1;
    for (const double height : screen_heights)
      finest["extras"]["MSFT_screencoverage"].push_back(height * std::min(share, 1.0));
  };
  return write(link, "MSFT_lod");
}

std::string Model::to_glb_with_msft_lod(const std::vector<Geometry>& levels,
                                        const std::vector<double>& screen_heights) const {
  return to_glb_with_levels(levels, {}, LodNodes::kMsftLod, screen_heights);
}

std::string Model::to_glb_with_lod_nodes(const std::vector<Geometry>& levels) const {
  return to_glb_with_levels(levels, {}, LodNodes::kSiblings, {});
}

}  // namespace groundwork
