#pragma once

#include "groundwork/containers/glb_writer.h"
#include "groundwork/containers/primitive_reader.h"
#include "groundwork/model/model.h"

namespace groundwork {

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
  std::vector<std::vector<Instance>> animated_instances;
  std::vector<bool> is_helper;  // by node: for collision or a socket, and so left as it is
  std::vector<std::size_t> instance_nodes;
  std::vector<std::vector<std::size_t>> joint_nodes;  // of each instance's skin
  std::vector<float> node_sizes;                      // the longest side of each node's mesh in the world, or 0
  Origin origin;                                      // the document and the instances are relative to it
  std::vector<std::filesystem::path> files;
  std::vector<std::string> warnings;
};

namespace model_io {

// These give a .glb whose textures may still be links.
std::string glb_from_fbx(std::string_view bytes, const std::filesystem::path& path);
// Of PLY, OBJ or STL; turned if it is to be `upright`. Adds the further files that it reads, and warnings.
std::string glb_from_plain_format(std::string_view bytes, const std::filesystem::path& path, bool upright,
                                  Model::Data& data);
// Old files name things in Latin-1.
std::string as_utf8(std::string_view text);

// `json` is a primitive of the document that draws triangles.
Primitive read_primitive(GltfFile& gltf, const JsonValue& json);
void place_instances(GltfFile& gltf, std::optional<std::size_t> level, Model::Data& data);
// After place_instances.
void sample_animations(GltfFile& gltf, Model::Data& data);
void embed_images(const GltfFile& gltf, Model::Data& data);

// Puts `primitive` in place of the geometry of `json`.
void write_primitive(GlbWriter& writer, const Primitive& primitive, GltfJson& json);

// Edits a copy of a model's document.
class Editor {
 public:
  explicit Editor(const Model::Data& data) : data_(data), writer_(data.document, data.views) {}

  GltfJson& document() { return writer_.document(); }
  // Puts `geometry` in place of the meshes' own. Returns, by mesh, whether anything is left of it.
  std::vector<bool> replace_meshes(const Geometry& geometry);
  // Adds a copy of a mesh with `geometry`. Returns its index, or null if nothing is left of it.
  GltfJson add_mesh(std::size_t mesh, const Geometry& geometry, const std::string& suffix);
  // Adds all that another model draws as one mesh, in the world, with its materials. Returns its index.
  std::size_t add_model(const Model::Data& other, const std::string& name);
  std::string finish();

 private:
  GltfJson primitives_of(std::size_t mesh, const Geometry& geometry);

  const Model::Data& data_;
  GlbWriter writer_;
};

}  // namespace model_io
}  // namespace groundwork
