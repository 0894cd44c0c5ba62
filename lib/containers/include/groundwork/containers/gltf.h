#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "groundwork/containers/json.h"
#include "groundwork/geometry/vectors.h"

namespace groundwork {

bool is_glb(std::string_view bytes);
// A .glb, or JSON with the keys of a .gltf.
bool is_gltf(std::string_view bytes);

// The two chunks of a .glb, as views of its bytes. `binary` may be empty.
struct GlbChunks {
  std::string_view json, binary;
};
// `file` is for messages. Throws kBadInput.
GlbChunks split_glb(std::string_view bytes, const std::filesystem::path& file);
// Throws kResource past the format's 4 GB.
std::string join_glb(GlbChunks chunks);

// These take the JSON string that holds a URI, and throw kBadInput. A file is looked for beside the document.
std::string decode_data_uri(const JsonValue& uri);
std::filesystem::path file_of_uri(const JsonValue& uri);

struct GltfNode {
  std::uint64_t index;
  Transform to_world;
};

// A primitive of a mesh, where a node puts it.
struct GltfPrimitive {
  JsonValue json;
  Transform to_world;
  std::optional<JsonValue> node = {};
};

// A .glb or .gltf, version 2. Its bytes must outlive it. Buffers are opened when first read, and images never.
// Every offset, count and index is checked: all functions throw kBadInput. Not for several threads at once.
class GltfFile {
 public:
  // Buffers in other files are looked for beside `file`.
  GltfFile(std::string_view bytes, const std::filesystem::path& file);

  const JsonValue& json() const { return json_; }

  // Those of the default scene, depth first; without scenes, all.
  std::vector<GltfNode> placed_nodes() const;
  // Those of the placed nodes; without nodes, of all meshes.
  std::vector<GltfPrimitive> primitives() const;
  // Where a node at `to_world` draws its mesh: once, unless it has EXT_mesh_gpu_instancing.
  std::vector<Transform> copies_of(const JsonValue& node, const Transform& to_world);

  // `accessor` is the JSON number that refers to one, such as primitive["attributes"]["POSITION"].
  // Gives `components` floats a row, with strides, normalised integers and sparse rows resolved.
  std::vector<float> floats(const JsonValue& accessor, int components);
  std::vector<std::uint32_t> indices(const JsonValue& accessor);
  // Of a primitive that is a list, a strip or a fan. `decoded` stands in for its indices if it is compressed.
  std::vector<std::array<std::uint32_t, 3>> triangles(const JsonValue& primitive, std::size_t vertices,
                                                      std::optional<std::vector<std::uint32_t>> decoded = {});

  // All the bytes of the buffer view that the JSON number `view_index` refers to.
  std::string_view view_bytes(const JsonValue& view_index) {
    return bytes_of_view(json_["bufferViews"].at(view_index.whole()));
  }
  std::string_view bytes_of_view(const JsonValue& view);

  // The other files that have been opened so far.
  const std::vector<std::filesystem::path>& buffer_files() const { return buffer_files_; }

 private:
  template <typename Number>
  std::vector<Number> read_accessor(const JsonValue& accessor, int components);
  std::string_view bytes_used_by(const JsonValue& user, std::uint64_t size);
  std::string_view buffer_bytes(std::uint64_t index);

  struct Buffer {
    std::shared_ptr<const void> owner;
    std::string_view bytes;
  };

  GlbChunks chunks_;
  JsonValue json_;
  std::map<std::uint64_t, Buffer> buffers_;
  std::map<std::string, std::string> decoded_views_;  // by the text of their compression
  std::vector<std::filesystem::path> buffer_files_;
};

}  // namespace groundwork
