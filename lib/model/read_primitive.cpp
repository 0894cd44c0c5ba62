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

}  // namespace

Primitive read_primitive(GltfFile& gltf, const JsonValue& json) {
  PrimitiveReader reader(gltf, json);
  const auto read = [&](const JsonValue& owner, const std::string& name, int target) {
    VertexAttribute attribute{name, target, components_of(gltf, owner[name]), {}};
    if (!has_right_shape(attribute)) owner[name].fail("the accessor has the wrong type");
    attribute.values =
        target < 0 ? reader.floats(name, attribute.components) : gltf.floats(owner[name], attribute.components);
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
  primitive.triangles = reader.triangles(primitive.vertices.size());
  return primitive;
}

}  // namespace groundwork::model_io
