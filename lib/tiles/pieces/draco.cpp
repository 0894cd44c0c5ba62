#include <draco/compression/decode.h>

#include "groundwork/containers/gltf.h"
#include "pieces/piece.h"

namespace groundwork::tiles {

Surface decode_draco_primitive(GltfFile& gltf, const JsonValue& primitive) {
  const JsonValue json = primitive["extensions"]["KHR_draco_mesh_compression"];
  const std::string_view bytes = gltf.view_bytes(json["bufferView"]);
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) json.fail("the compressed mesh is damaged");
  const draco::Mesh& mesh = *decoded.value();
  const auto values_of = [&](const std::string& name, int components) {
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(json["attributes"][name].whole(UINT32_MAX));
    std::vector<float> values(std::size_t{mesh.num_points()} * components);
    for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
      if (!attribute || !attribute->ConvertValue(attribute->mapped_index(draco::PointIndex(point)), components,
                                                 &values[std::size_t{point} * components])) {
        json.fail("the compressed mesh lacks " + name);
      }
    }
    return values;
  };
  Surface surface;
  const std::vector<float> xyz = values_of("POSITION", 3);
  for (std::size_t at = 0; at < xyz.size(); at += 3) surface.vertices.push_back({xyz[at], xyz[at + 1], xyz[at + 2]});
  for (const std::string& name : json["attributes"].keys()) {
    if (const int components = components_of(gltf, primitive, name))
      surface.attributes[name] = {components, values_of(name, components)};
  }
  for (std::uint32_t index = 0; index < mesh.num_faces(); ++index) {
    const auto& face = mesh.face(draco::FaceIndex(index));
    surface.triangles.push_back({face[0].value(), face[1].value(), face[2].value()});
    if (std::ranges::max(surface.triangles.back()) >= mesh.num_points()) json.fail("the compressed mesh is damaged");
  }
  return surface;
}

}  // namespace groundwork::tiles
