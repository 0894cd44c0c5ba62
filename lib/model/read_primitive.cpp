#include <draco/compression/decode.h>

#include "data.h"

namespace groundwork::model_io {
namespace {

int components_of(const GltfFile& gltf, const JsonValue& accessor) {
  const JsonValue type = gltf.json()["accessors"].at(accessor.whole())["type"];
  if (type.string() == "SCALAR") return 1;
  if (type.string() != "VEC2" && type.string() != "VEC3" && type.string() != "VEC4")
    type.fail("expected a scalar or a vector");
  return type.string().back() - '0';
}

// What glTF allows, for the attributes that get interpreted.
bool has_right_shape(const VertexAttribute& attribute) {
  const std::string& name = attribute.name;
  if (name == "POSITION" || name == "NORMAL") return attribute.components == 3;
  if (name == "TANGENT") return attribute.components == (attribute.target < 0 ? 4 : 3);
  if (name.starts_with("TEXCOORD_")) return attribute.components == 2;
  if (name.starts_with("COLOR_")) return attribute.components >= 3;
  return attribute.components == 4 || !(name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_"));
}

class DracoMesh {
 public:
  DracoMesh(GltfFile& gltf, JsonValue extension) : gltf_(gltf), json_(std::move(extension)) {
    const std::string_view bytes = gltf.view_bytes(json_["bufferView"]);
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) json_.fail("the compressed mesh is damaged");
    mesh_ = std::move(decoded).value();
  }

  bool has(const std::string& name) const { return json_["attributes"].has(name); }

  std::vector<float> values(const std::string& name, const JsonValue& accessor, int components) const {
    const draco::PointAttribute* source = mesh_->GetAttributeByUniqueId(json_["attributes"][name].whole(UINT32_MAX));
    if (source == nullptr) json_.fail("the compressed mesh has no " + name);
    const auto normalized = gltf_.json()["accessors"].at(accessor.whole()).find("normalized");
    const bool scale =
        normalized && normalized->boolean() && !source->normalized() && source->data_type() != draco::DT_FLOAT32;
    const bool is_signed = source->data_type() == draco::DT_INT8 || source->data_type() == draco::DT_INT16;
    const float range = scale ? std::exp2(8.f * draco::DataTypeLength(source->data_type()) - is_signed) - 1 : 1;
    std::vector<float> numbers(std::size_t{mesh_->num_points()} * components);
    for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
      const draco::AttributeValueIndex value = source->mapped_index(point);
      if (value.value() >= source->size() ||
          !source->ConvertValue(value, components, &numbers[std::size_t{point.value()} * components])) {
        json_.fail("the compressed mesh is damaged");
      }
    }
    for (float& number : numbers) number /= range;
    return numbers;
  }

  std::vector<std::uint32_t> indices() const {
    std::vector<std::uint32_t> corners;
    for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
      for (const draco::PointIndex& point : mesh_->face(face)) corners.push_back(point.value());
    }
    return corners;
  }

 private:
  const GltfFile& gltf_;
  JsonValue json_;
  std::unique_ptr<draco::Mesh> mesh_;
};

}  // namespace

Primitive read_primitive(GltfFile& gltf, const JsonValue& json) {
  std::optional<DracoMesh> draco;
  if (const auto extensions = json.find("extensions"); extensions && extensions->has(kDracoExtension)) {
    draco.emplace(gltf, (*extensions)[kDracoExtension]);
  }
  const auto read = [&](const JsonValue& owner, const std::string& name, int target) {
    VertexAttribute attribute{name, target, components_of(gltf, owner[name]), {}};
    if (!has_right_shape(attribute)) owner[name].fail("the accessor has the wrong type");
    attribute.values = target < 0 && draco && draco->has(name) ? draco->values(name, owner[name], attribute.components)
                                                               : gltf.floats(owner[name], attribute.components);
    for (float& value : attribute.values) {
      if (std::isfinite(value)) continue;
      if (name == "POSITION") owner[name].fail("a position is NaN or infinite");
      value = 0;
    }
    return attribute;
  };

  Primitive primitive;
  const std::vector<float> xyz = read(json["attributes"], "POSITION", -1).values;
  for (std::size_t at = 0; at < xyz.size(); at += 3) primitive.vertices.push_back({xyz[at], xyz[at + 1], xyz[at + 2]});
  std::vector<JsonValue> owners = json.items_of("targets");
  owners.insert(owners.begin(), json["attributes"]);
  for (int target = -1; target + 1 < std::ssize(owners); ++target) {
    for (const std::string& name : owners[target + 1].keys()) {
      if (target < 0 && name == "POSITION") continue;
      const VertexAttribute& attribute = primitive.attributes.emplace_back(read(owners[target + 1], name, target));
      if (attribute.values.size() != primitive.vertices.size() * attribute.components) {
        owners[target + 1][name].fail("its count differs from that of the positions");
      }
    }
  }
  primitive.triangles =
      gltf.triangles(json, primitive.vertices.size(), draco ? std::optional(draco->indices()) : std::nullopt);
  return primitive;
}

}  // namespace groundwork::model_io
