// The meshes, materials and textures of a world's .glb, each stored once.
#pragma once

#include "groundwork/containers/glb_writer.h"
#include "pieces/piece.h"

namespace groundwork::tiles {

class GlbAssets {
 public:
  // The surfaces are Z-up, and must not be empty. Returns the mesh's index.
  std::size_t add_mesh(const std::string& name, const Surfaces& surfaces);
  // An accessor for an attribute of instances.
  std::size_t add_instance_values(const std::vector<float>& values, int components);
  void use_extension(const std::string& name);
  std::string finish(std::string_view scene) { return writer_.finish(scene); }

 private:
  std::size_t index_of(const std::shared_ptr<const Material>& material);
  std::size_t index_of(const Texture& texture);
  void use_extensions_in(const GltfJson& json);

  GlbWriter writer_;
  std::map<std::shared_ptr<const Material>, std::size_t> materials_;
  std::map<const Picture*, std::size_t> images_;
  std::map<std::pair<const Picture*, std::string>, std::size_t> textures_;
};

}  // namespace groundwork::tiles
