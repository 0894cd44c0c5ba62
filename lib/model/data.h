#pragma once

#include <nlohmann/json.hpp>

#include "groundwork/containers/gltf.h"
#include "groundwork/model/model.h"

namespace groundwork {

using GltfJson = nlohmann::json;

inline constexpr const char* kDracoExtension = "KHR_draco_mesh_compression";

struct Model::Data {
  struct Slot {
    std::size_t mesh, primitive;  // where it is in the document
    bool rewrite;                 // even if it is unchanged: it is compressed, or its converter was careless
  };

  GltfJson document;               // its images all lie in buffer views
  std::vector<std::string> views;  // the bytes of each buffer view
  Geometry geometry;
  std::vector<Slot> slots;  // go with the geometry
  std::vector<Instance> instances;
  std::vector<std::size_t> instance_nodes;
  std::vector<std::vector<std::size_t>> joint_nodes;  // of each instance's skin
  std::vector<float> node_sizes;                      // the longest side of each node's mesh in the world, or 0
  std::vector<std::filesystem::path> files;
  std::vector<std::string> warnings;
};

namespace model_io {

// A .glb of an OBJ, STL or FBX file, whose textures are still links. Adds the files that it reads, and warnings.
std::string glb_from_other_format(std::string_view bytes, const std::filesystem::path& path, Model::Data& data);
// A .glb of a PLY mesh, with its normals, texture coordinates and colours.
std::string glb_from_ply(std::string_view bytes, const std::filesystem::path& path);

// `json` is a primitive of the document that draws triangles.
Primitive read_primitive(GltfFile& gltf, const JsonValue& json);
void place_instances(GltfFile& gltf, std::optional<std::size_t> level, Model::Data& data);
void embed_images(const GltfFile& gltf, Model::Data& data);

// Edits a copy of a model's document. No index ever changes, since extensions that we don't know may hold some.
class GlbBuilder {
 public:
  explicit GlbBuilder(const Model::Data& data);

  GltfJson& document() { return document_; }
  // Puts `geometry` in place of the meshes' own. Returns, by mesh, whether anything is left of it.
  std::vector<bool> replace_meshes(const Geometry& geometry);
  // Adds a copy of a mesh with `geometry`. Returns its index, or null if nothing is left of it.
  GltfJson add_mesh(std::size_t mesh, const Geometry& geometry, const std::string& suffix);
  void write_primitive(const Primitive& primitive, GltfJson& json);
  std::string finish();

 private:
  void release(const std::vector<bool>& replaced);
  GltfJson primitives_of(std::size_t mesh, const Geometry& geometry);
  std::size_t add_accessor(std::string bytes, GltfJson accessor, int target);
  std::size_t add_attribute(const VertexAttribute& attribute);

  const Model::Data& data_;
  GltfJson document_;
  std::vector<std::string> views_;
  std::vector<std::size_t> free_accessors_, free_views_;  // highest first
};

}  // namespace model_io
}  // namespace groundwork
