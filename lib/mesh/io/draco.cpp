#include <draco/compression/decode.h>

#include "io/formats.h"

namespace groundwork::mesh_io {

std::optional<Mesh> decode_draco(std::string_view bytes, std::uint32_t position_attribute) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) return std::nullopt;
  const draco::Mesh& source = *decoded.value();
  const draco::PointAttribute* positions = source.GetAttributeByUniqueId(position_attribute);
  if (positions == nullptr) return std::nullopt;

  Mesh mesh;
  for (draco::PointIndex point(0); point < source.num_points(); ++point) {
    std::array<float, 3> xyz{};
    const draco::AttributeValueIndex value = positions->mapped_index(point);
    if (value.value() >= positions->size() || !positions->ConvertValue(value, 3, xyz.data())) return std::nullopt;
    mesh.vertices.push_back({xyz[0], xyz[1], xyz[2]});
  }
  for (draco::FaceIndex face(0); face < source.num_faces(); ++face) {
    const auto& corners = source.face(face);
    const Triangle triangle{corners[0].value(), corners[1].value(), corners[2].value()};
    if (std::max({triangle[0], triangle[1], triangle[2]}) >= mesh.vertices.size()) return std::nullopt;
    mesh.triangles.push_back(triangle);
  }
  return mesh;
}

}  // namespace groundwork::mesh_io
