#include "export/godot_resources.h"

#include "export/writers.h"
#include "groundwork/containers/bytes.h"
#include "groundwork/containers/glb_writer.h"
#include "groundwork/core/frame.h"
#include "groundwork/core/names.h"

namespace groundwork::tiles {
namespace {

// The bits of a surface's "format". The last is the layout of Godot 4.2 and later.
constexpr std::uint64_t kVertex = 1, kNormal = 2, kTangent = 4, kColour = 8, kUv = 16, kIndex = 1 << 12,
                        kLayout = 1ull << 35;

std::string byte_array(std::string_view bytes) {
  return "PackedByteArray(" + listed(bytes, ", ", [](unsigned char byte) { return std::to_string(byte); }) + ")";
}

// On an octahedron that is unfolded into the unit square.
std::array<float, 2> octahedral(Vec3 v) {
  v = v / (std::abs(v.x) + std::abs(v.y) + std::abs(v.z));
  if (v.z < 0) v = {std::copysign(1 - std::abs(v.y), v.x), std::copysign(1 - std::abs(v.x), v.y), 0};
  return {v.x / 2 + 0.5f, v.y / 2 + 0.5f};
}

// Each vertex's normal and tangent, in 16 bits a number.
std::vector<std::uint16_t> directions_of(const Surface& surface) {
  std::vector<Vec3> normals(surface.vertices.size());
  for (const Triangle& triangle : surface.triangles) {
    for (const std::uint32_t corner : triangle) normals[corner] += area_normal(surface, triangle);
  }
  const auto given = [&](const char* name, std::size_t vertex) -> const float* {
    const auto found = surface.attributes.find(name);
    return found == surface.attributes.end() ? nullptr : &found->second.values[vertex * found->second.components];
  };
  std::vector<std::uint16_t> packed;
  for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
    const float *n = given("NORMAL", vertex), *t = given("TANGENT", vertex);
    Vec3 normal = normalized(n ? Vec3{n[0], n[1], n[2]} : normals[vertex]);
    if (normal == Vec3{}) normal = {0, 1, 0};
    const auto [u, v] = octahedral(normal);
    const auto [s, half] = octahedral(t ? Vec3{t[0], t[1], t[2]} : perpendicular(normal));
    const float signed_half = 0.5f + (t && t[3] < 0 ? -0.5f : 0.5f) * std::max(half, 1 / 32767.0f);
    for (const float share : {u, v, s, signed_half})
      packed.push_back(static_cast<std::uint16_t>(std::clamp(share, 0.0f, 1.0f) * 65535));
  }
  return packed;
}

// Godot's front faces run clockwise.
std::vector<std::uint32_t> clockwise(const Mesh& mesh) {
  std::vector<std::uint32_t> indices;
  for (const Triangle& triangle : mesh.triangles)
    indices.insert(indices.end(), {triangle[0], triangle[2], triangle[1]});
  return indices;
}

std::string surface_members(const Surface& surface) {
  const auto colours = surface.attributes.find("COLOR_0"), uvs = surface.attributes.find(surface.material->coordinates);
  const bool has_colours = colours != surface.attributes.end(), has_uvs = uvs != surface.attributes.end();
  std::string attributes;
  for (std::size_t vertex = 0; vertex < surface.vertices.size(); ++vertex) {
    for (int channel = 0; has_colours && channel < 4; ++channel) {
      const auto& [components, values] = colours->second;
      attributes +=
          static_cast<char>(channel < components ? std::lround(values[vertex * components + channel] * 255) : 255);
    }
    if (has_uvs) attributes += bytes_of(uvs->second.values).substr(vertex * 8, 8);
  }
  const std::vector<std::uint32_t> indices = clockwise(surface);
  const std::vector<std::uint16_t> narrow(indices.begin(), indices.end());
  const Box box = bounds(surface);
  return "\"aabb\": " +
         godot_value("AABB", {box.min.x, box.min.y, box.min.z, box.size().x, box.size().y, box.size().z}) +
         (attributes.empty() ? "" : ",\n\"attribute_data\": " + byte_array(attributes)) + ",\n\"format\": " +
         std::to_string(kLayout | kIndex | kVertex | kNormal | kTangent | (has_colours ? kColour : 0) |
                        (has_uvs ? kUv : 0)) +
         ",\n\"index_count\": " + std::to_string(indices.size()) +
         ",\n\"index_data\": " + byte_array(surface.vertices.size() <= 1 << 16 ? bytes_of(narrow) : bytes_of(indices)) +
         ",\n\"primitive\": 3,\n\"vertex_count\": " + std::to_string(surface.vertices.size()) + ",\n\"vertex_data\": " +
         byte_array(std::string(bytes_of(surface.vertices)).append(bytes_of(directions_of(surface))));
}

}  // namespace

std::string godot_value(const std::string& type, const std::vector<float>& numbers) {
  return type + "(" + listed(numbers, ", ", [](float number) { return to_text(number + 0.0f); }) + ")";
}

std::string godot_transform(const Transform& z_up) {
  const Transform transform = in_y_up(z_up);
  std::vector<float> numbers;
  for (const auto& row : transform.rows) numbers.insert(numbers.end(), row.begin(), row.begin() + 3);
  for (const auto& row : transform.rows) numbers.push_back(static_cast<float>(row[3]));
  return godot_value("Transform3D", numbers);
}

GodotResources::GodotResources(const std::vector<std::pair<const Picture*, std::string>>& textures) {
  for (const auto& [picture, path] : textures) {
    const std::string id = json_string(std::to_string(++count_));
    text_.append("\n[ext_resource type=\"Texture2D\" path=")
        .append(json_string(path))
        .append(" id=")
        .append(id)
        .append("]\n");
    textures_[picture] = "ExtResource(" + id + ")";
  }
}

std::string GodotResources::add(const std::string& type, const std::string& properties) {
  const std::string id = json_string(type + "_" + std::to_string(++count_));
  text_ += "\n[sub_resource type=\"" + type + "\" id=" + id + "]\n" + properties;
  return "SubResource(" + id + ")";
}

std::string GodotResources::material_of(const Surface& surface) {
  const Material& material = *surface.material;
  const bool has_colours = surface.attributes.contains("COLOR_0");
  std::string& known = materials_[{surface.material, has_colours}];
  if (!known.empty()) return known;
  const GltfJson json = GltfJson::parse(material.json);
  const auto at = [&](const char* pointer) {
    const GltfJson::json_pointer place(pointer);
    return json.contains(place) ? json[place] : GltfJson();
  };
  const auto factor = [&](const char* pointer) { return at(pointer).is_number() ? at(pointer).get<float>() : 1.0f; };
  const Vec3 colour = material.colour;
  std::string text =
      "albedo_color = " +
      godot_value("Color", {colour.x, colour.y, colour.z, factor("/pbrMetallicRoughness/baseColorFactor/3")}) + "\n";
  const auto set = [&](const char* key, const std::string& value) {
    text.append(key).append(" = ").append(value) += '\n';
  };
  if (at("/name").is_string()) set("resource_name", json_string(at("/name").get<std::string>()));
  if (material.base) set("albedo_texture", textures_.at(material.base.get()));
  set("uv1_scale", godot_value("Vector3", {material.scale[0], material.scale[1], 1}));
  set("uv1_offset", godot_value("Vector3", {material.offset[0], material.offset[1], 0}));
  // Without their texture, the factors would make all of it metal.
  if (at("/pbrMetallicRoughness/metallicRoughnessTexture").is_null()) {
    set("metallic", to_text(factor("/pbrMetallicRoughness/metallicFactor")));
    set("roughness", to_text(factor("/pbrMetallicRoughness/roughnessFactor")));
  }
  if (at("/doubleSided") == true) set("cull_mode", "2");
  if (at("/alphaMode") == "BLEND") set("transparency", "1");
  if (at("/alphaMode") == "MASK") set("transparency", "2\nalpha_scissor_threshold = " + to_text(material.alpha_cutoff));
  if (has_colours) set("vertex_color_use_as_albedo", "true");
  return known = add("StandardMaterial3D", text);
}

std::string GodotResources::add_mesh(const Surfaces& surfaces) {
  Surfaces y_up;
  merge_into(y_up, surfaces, to_y_up_metres({}));
  const auto text_of = [&](const Surface& surface) {
    return "{\n" + surface_members(surface) + ",\n\"material\": " + material_of(surface) + "\n}";
  };
  return add("ArrayMesh", "_surfaces = [" + listed(y_up, ", ", text_of) + "]\n");
}

std::string GodotResources::add_shape(const Collider& collider, const Transform& transform) {
  const Mesh mesh = transformed(collider.mesh, to_y_up_metres({}) * transform);
  std::vector<float> numbers;
  const auto add_point = [&](Vec3 point) { numbers.insert(numbers.end(), {point.x, point.y, point.z}); };
  if (collider.is_convex) {
    std::ranges::for_each(mesh.vertices, add_point);
    return add("ConvexPolygonShape3D", "points = " + godot_value("PackedVector3Array", numbers) + "\n");
  }
  for (const std::uint32_t index : clockwise(mesh)) add_point(mesh.vertices[index]);
  return add("ConcavePolygonShape3D", "data = " + godot_value("PackedVector3Array", numbers) + "\n");
}

}  // namespace groundwork::tiles
