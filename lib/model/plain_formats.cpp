// PLY, OBJ and STL come through the readers of lib/mesh, so that every command gets the same triangles.
#include <map>
#include <unordered_map>

#include "data.h"
#include "groundwork/containers/bytes.h"
#include "groundwork/containers/ply.h"
#include "groundwork/core/components.h"
#include "groundwork/core/text.h"
#include "groundwork/mesh/surface_details.h"
#include "material_library.h"

namespace groundwork::model_io {
namespace {
namespace fs = std::filesystem;

using TriangleIds = std::vector<std::uint32_t>;

// glTF's colours are linear.
float linear_of(double srgb) {
  srgb = std::clamp(srgb, 0.0, 1.0);
  return static_cast<float>(srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4));
}

// Joins vertices that are the same in every attribute, and drops those that no triangle uses.
Primitive welded(const Primitive& primitive) {
  Primitive result;
  for (const VertexAttribute& attribute : primitive.attributes)
    result.attributes.push_back({attribute.name, -1, attribute.components, {}});
  std::unordered_map<std::string, std::uint32_t> known(primitive.vertices.size());
  std::vector<std::uint32_t> new_index(primitive.vertices.size(), UINT32_MAX);
  for (const Triangle& triangle : primitive.triangles) {
    for (const std::uint32_t vertex : triangle) new_index[vertex] = 0;
  }
  std::string key;
  for (std::size_t v = 0; v < new_index.size(); ++v) {
    if (new_index[v] != 0) continue;
    key = bytes_of_one(primitive.vertices[v] + Vec3{});  // which makes -0 the same as 0
    for (const VertexAttribute& attribute : primitive.attributes) {
      for (int k = 0; k < attribute.components; ++k) key += bytes_of_one(attribute.of(v)[k] + 0.f);
    }
    const auto [entry, is_new] = known.try_emplace(key, result.vertices.size());
    new_index[v] = entry->second;
    if (!is_new) continue;
    result.vertices.push_back(primitive.vertices[v]);
    for (std::size_t i = 0; i < result.attributes.size(); ++i) {
      const VertexAttribute& attribute = primitive.attributes[i];
      std::copy_n(attribute.of(v), attribute.components, std::back_inserter(result.attributes[i].values));
    }
  }
  for (const auto& [a, b, c] : primitive.triangles)
    result.triangles.push_back({new_index[a], new_index[b], new_index[c]});
  return result;
}

void add_columns(const PlyTable& table, const std::string& name, std::initializer_list<const char*> columns,
                 Primitive& primitive) {
  if (primitive.find(name) != nullptr ||
      !std::all_of(columns.begin(), columns.end(), [&](const char* c) { return table.has(c); }))
    return;
  const int components = static_cast<int>(columns.size());
  VertexAttribute attribute{name, -1, components, std::vector<float>(table.rows() * components)};
  for (int i = 0; i < components; ++i) {
    const Column column = table.column(columns.begin()[i]);
    const double range = column.type == ScalarType::kUint8 ? 255 : column.type == ScalarType::kUint16 ? 65535 : 1;
    for (std::size_t row = 0; row < table.rows(); ++row) {
      double value = std::isfinite(column[row]) ? column[row] / range : 0;
      // glTF's textures run downward.
      if (name == "TEXCOORD_0" && i == 1) value = 1 - value;
      if (name == "COLOR_0") value = std::clamp(value, 0.0, 1.0);
      if (name == "COLOR_0" && i < 3) value = linear_of(value);
      attribute.values[row * components + i] = static_cast<float>(value);
    }
  }
  primitive.attributes.push_back(std::move(attribute));
}

Primitive ply_primitive(Mesh mesh, std::string_view bytes, const fs::path& path) {
  Primitive primitive{std::move(mesh), {}};
  const PlyTable table(bytes, read_ply_header(bytes, path), "vertex", path);
  add_columns(table, "NORMAL", {"nx", "ny", "nz"}, primitive);
  add_columns(table, "TEXCOORD_0", {"s", "t"}, primitive);
  add_columns(table, "TEXCOORD_0", {"u", "v"}, primitive);
  add_columns(table, "TEXCOORD_0", {"texture_u", "texture_v"}, primitive);
  add_columns(table, "COLOR_0", {"red", "green", "blue", "alpha"}, primitive);
  add_columns(table, "COLOR_0", {"red", "green", "blue"}, primitive);
  return welded(primitive);
}

// With each attribute that any of the corners has.
Primitive primitive_of(const Mesh& mesh, const SurfaceDetails& details, const TriangleIds& triangles,
                       bool is_textured) {
  Primitive primitive;
  VertexAttribute normals{"NORMAL", -1, 3, {}}, uvs{"TEXCOORD_0", -1, 2, {}}, colours{"COLOR_0", -1, 3, {}};
  const auto add = [](VertexAttribute& to, Vec3 v) { to.values.insert(to.values.end(), {v.x, v.y, v.z}); };
  bool has_normals = false, has_uvs = is_textured;
  for (const std::uint32_t id : triangles) {
    const auto first = static_cast<std::uint32_t>(primitive.vertices.size());
    primitive.triangles.push_back({first, first + 1, first + 2});
    for (int k = 0; k < 3; ++k) {
      const std::uint32_t vertex = mesh.triangles[id][k];
      primitive.vertices.push_back(mesh.vertices[vertex]);
      if (!details.colours.empty()) add(colours, details.colours[vertex]);
      const auto [uv, normal] = details.corners.empty() ? SurfaceDetails::Corner{} : details.corners[id][k];
      const bool has_normal = normal < details.normals.size() && details.normals[normal] != Vec3{};
      add(normals, has_normal ? details.normals[normal] : normalized(area_normal(mesh, mesh.triangles[id])));
      const bool has_uv = uv < details.texture_coordinates.size();
      const auto [u, v] = has_uv ? details.texture_coordinates[uv] : std::array<float, 2>{};
      uvs.values.insert(uvs.values.end(), {u, 1 - v});
      has_normals |= has_normal;
      has_uvs |= has_uv;
    }
  }
  if (has_normals) primitive.attributes.push_back(std::move(normals));
  if (has_uvs) primitive.attributes.push_back(std::move(uvs));
  if (!details.colours.empty()) primitive.attributes.push_back(std::move(colours));
  return welded(primitive);
}

void make_linear(std::vector<Vec3>& colours) {
  const bool are_bytes = std::ranges::any_of(colours, [](Vec3 colour) { return largest(colour) > 2; });
  for (Vec3& colour : colours) {
    for (int k = 0; k < 3; ++k) colour[k] = linear_of(colour[k] / (are_bytes ? 255.0 : 1.0));
  }
}

// The triangles of one object and group, however often the file comes back to it.
struct Part {
  std::string object, group;
  std::map<std::string, TriangleIds> by_material;
};

std::vector<Part> parts_of(const SurfaceDetails& details, std::size_t triangle_count) {
  std::vector<Part> parts;
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  for (std::size_t i = 0; i < details.runs.size(); ++i) {
    const SurfaceDetails::Run& run = details.runs[i];
    const std::size_t end = i + 1 < details.runs.size() ? details.runs[i + 1].first : triangle_count;
    if (run.first == end) continue;
    const auto [place, is_new] = places.try_emplace({run.object, run.group}, parts.size());
    if (is_new) parts.push_back({run.object, run.group, {}});
    TriangleIds& triangles = parts[place->second].by_material[run.material];
    for (std::size_t triangle = run.first; triangle < end; ++triangle) triangles.push_back(triangle);
  }
  return parts;
}

// A node for each part, under the first node.
void add_parts(GlbWriter& writer, const Mesh& mesh, const SurfaceDetails& details, MaterialLibrary& materials) {
  const std::vector<Part> parts = parts_of(details, mesh.triangles.size());
  std::map<std::string, std::size_t> groups_in;
  for (const Part& part : parts) ++groups_in[part.object];
  for (const Part& part : parts) {
    GltfJson primitives;
    for (const auto& [name, triangles] : part.by_material) {
      const auto [index, is_textured] = materials.use(name);
      write_primitive(writer, primitive_of(mesh, details, triangles, is_textured),
                      primitives.emplace_back(GltfJson{{"material", index}}));
    }
    const bool is_whole_object = part.group.empty() || (!part.object.empty() && groups_in[part.object] == 1);
    const std::string name = as_utf8(is_whole_object ? part.object : part.group);
    const std::size_t index = writer.append("meshes", {{"primitives", std::move(primitives)}});
    if (name.empty()) {
      writer.document()["nodes"][0]["mesh"] = index;
      continue;
    }
    writer.document()["meshes"][index]["name"] = name;
    const std::size_t node = writer.append("nodes", {{"name", name}, {"mesh", index}});
    writer.document()["nodes"][0]["children"].push_back(node);
  }
}

}  // namespace

std::string as_utf8(std::string_view text) {
  if (json_string(text).find("\xef\xbf\xbd") == std::string::npos) return std::string(text);
  std::string result;
  for (const unsigned char letter : text) {
    if (letter >= 0x80) result += static_cast<char>(0xc0 | letter >> 6);
    result += static_cast<char>(letter >= 0x80 ? letter & 0xbf : letter);
  }
  return result;
}

std::string glb_from_plain_format(std::string_view bytes, const fs::path& path, bool upright, Model::Data& data) {
  SurfaceDetails details;
  MeshFile file = read_mesh_with_details(path, details);
  GlbWriter writer;
  writer.document().update(GltfJson::parse(R"({"scene": 0, "scenes": [{"nodes": [0]}]})"));
  writer.append("nodes", {{"name", as_utf8(path.stem().string())}});
  const bool states_its_frame = file.frame && file.format != MeshFormat::kStl;
  if (const Transform turn = upright && states_its_frame ? to_y_up_metres(*file.frame) : Transform{};
      turn != Transform{}) {
    GltfJson& columns = writer.document()["nodes"][0]["matrix"];
    for (int i = 0; i < 16; ++i) columns.push_back(i % 4 < 3 ? turn.rows[i % 4][i / 4] : i == 15 ? 1.0 : 0.0);
    file.origin = transformed(file.origin, turn);
  }
  if (file.format == MeshFormat::kPly) {
    GltfJson json = GltfJson::object();
    write_primitive(writer, ply_primitive(std::move(file.mesh), bytes, path), json);
    writer.append("meshes", {{"primitives", GltfJson::array({json})}});
    writer.document()["nodes"][0]["mesh"] = 0;
  } else {
    make_linear(details.colours);
    MaterialLibrary materials(writer, !details.colours.empty(), data);
    for (const std::string& name : details.material_libraries) materials.read(name, path);
    add_parts(writer, file.mesh, details, materials);
  }
  if (details.lines_and_points > 0) {
    data.warnings.push_back(
        path.string() + ": " + with_commas(details.lines_and_points) +
        " lines and points are left out, since only faces are read; to keep them, export it as glTF");
  }
  move_scene(writer.document(), file.origin);
  return writer.finish();
}

}  // namespace groundwork::model_io
