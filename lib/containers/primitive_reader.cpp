#include "groundwork/containers/primitive_reader.h"

#include <draco/compression/decode.h>

namespace groundwork {

PrimitiveReader::PrimitiveReader(GltfFile& gltf, JsonValue primitive) : gltf_(gltf), primitive_(std::move(primitive)) {
  const auto extensions = primitive_.find("extensions");
  if (!extensions || !extensions->is_object() || !extensions->has(kDracoExtension)) return;
  const JsonValue json = (*extensions)[kDracoExtension];
  const std::string_view bytes = gltf.view_bytes(json["bufferView"]);
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) json.fail("the compressed mesh is damaged");
  decoded_ = std::move(decoded).value();
}

PrimitiveReader::~PrimitiveReader() = default;

std::vector<float> PrimitiveReader::floats(const std::string& name, int components) {
  const JsonValue accessor = primitive_["attributes"][name];
  if (!decoded_) return gltf_.floats(accessor, components);
  const JsonValue json = primitive_["extensions"][kDracoExtension];
  if (!json["attributes"].has(name)) return gltf_.floats(accessor, components);
  const draco::PointAttribute* source = decoded_->GetAttributeByUniqueId(json["attributes"][name].whole(UINT32_MAX));
  if (source == nullptr) json.fail("the compressed mesh has no " + name);
  // Most encoders say only in the accessor that integers are normalised.
  const auto normalized = gltf_.json()["accessors"].at(accessor.whole()).find("normalized");
  const bool scale =
      normalized && normalized->boolean() && !source->normalized() && source->data_type() != draco::DT_FLOAT32;
  const bool is_signed = source->data_type() == draco::DT_INT8 || source->data_type() == draco::DT_INT16;
  const float range = scale ? std::exp2(8.f * draco::DataTypeLength(source->data_type()) - is_signed) - 1 : 1;
  std::vector<float> numbers(std::size_t{decoded_->num_points()} * components);
  for (draco::PointIndex point(0); point < decoded_->num_points(); ++point) {
    const draco::AttributeValueIndex value = source->mapped_index(point);
    if (value.value() >= source->size() ||
        !source->ConvertValue(value, components, &numbers[std::size_t{point.value()} * components])) {
      json.fail("the compressed mesh is damaged");
    }
  }
  for (float& number : numbers) number /= range;
  return numbers;
}

std::vector<Vec3> PrimitiveReader::positions() {
  const std::vector<float> xyz = floats("POSITION", 3);
  std::vector<Vec3> points;
  for (std::size_t at = 0; at < xyz.size(); at += 3) points.push_back({xyz[at], xyz[at + 1], xyz[at + 2]});
  return points;
}

std::vector<std::array<std::uint32_t, 3>> PrimitiveReader::triangles(std::size_t vertices) {
  if (!decoded_) return gltf_.triangles(primitive_, vertices);
  std::vector<std::uint32_t> corners;
  for (draco::FaceIndex face(0); face < decoded_->num_faces(); ++face) {
    for (const draco::PointIndex& point : decoded_->face(face)) corners.push_back(point.value());
  }
  return gltf_.triangles(primitive_, vertices, std::move(corners));
}

}  // namespace groundwork
