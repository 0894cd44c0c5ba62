#pragma once

#include <nlohmann/json.hpp>

#include <functional>

#include "groundwork/containers/gltf.h"
#include "groundwork/core/error.h"
#include "groundwork/core/origin.h"

namespace groundwork {

using GltfJson = nlohmann::json;

// The bytes of each of its buffer views.
std::vector<std::string> view_bytes_of(GltfFile& gltf);

// Adds `by` to the translation of every node that has no parent, in double precision.
void move_scene(GltfJson& document, Origin by);

// The kBadInput for a document in which an edit met something of the wrong type.
Error invalid_gltf(const GltfJson::exception& fault, const std::filesystem::path& file);

// Builds a .glb, anew or from another's document. No index ever changes, since unknown extensions may hold some.
class GlbWriter {
 public:
  using Triangles = std::vector<std::array<std::uint32_t, 3>>;

  GlbWriter() = default;
  // `views` are the bytes of each of the document's buffer views, which are no longer compressed.
  GlbWriter(GltfJson document, std::vector<std::string> views);

  GltfJson& document() { return document_; }

  // These return the new item's index.
  std::size_t append(const char* list, GltfJson item);
  std::size_t add_view(std::string bytes, GltfJson view);
  // `values` are the bytes of floats, `components` a vertex. They are stored as glTF asks of the attribute `name`.
  std::size_t add_attribute(std::string_view name, std::string_view values, std::size_t components);
  std::size_t add_indices(const Triangles& triangles, bool as_16_bits = false);

  // A primitive of positions and indices, for a mesh's list.
  GltfJson make_primitive(const std::vector<Vec3>& vertices, const Triangles& triangles);

  // Runs `edit` on the document. Data that is added later takes the places of the data that it left unused.
  void release(const std::function<void()>& edit);

  // Has finish() store the meshes' vertices and triangles with EXT_meshopt_compression, without loss.
  void compress() { compresses_ = true; }

  // Uses up the writer. `more_members` is JSON text, starting with a comma, for lists too long to hold as values.
  std::string finish(std::string_view more_members = {});

 private:
  std::size_t add_accessor(std::string bytes, GltfJson accessor, int target);

  GltfJson document_{{"asset", {{"version", "2.0"}}}};
  std::vector<std::string> views_;
  std::vector<std::size_t> free_accessors_, free_views_;  // highest first
  bool compresses_ = false;
};

}  // namespace groundwork
