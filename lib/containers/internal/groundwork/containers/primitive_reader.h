#pragma once

#include "groundwork/containers/gltf.h"

namespace draco {
class Mesh;
}

namespace groundwork {

inline constexpr const char* kDracoExtension = "KHR_draco_mesh_compression";

// The vertex data and triangles of a glTF primitive, whether or not Draco has compressed them. All throw kBadInput.
class PrimitiveReader {
 public:
  PrimitiveReader(GltfFile& gltf, JsonValue primitive);
  ~PrimitiveReader();

  // `components` a vertex of an attribute such as "COLOR_0", with normalised integers resolved.
  std::vector<float> floats(const std::string& name, int components);
  std::vector<Vec3> positions();
  std::vector<std::array<std::uint32_t, 3>> triangles(std::size_t vertices);

 private:
  GltfFile& gltf_;
  JsonValue primitive_;
  std::unique_ptr<draco::Mesh> decoded_;
};

}  // namespace groundwork
