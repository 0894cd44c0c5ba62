#include "groundwork/containers/glb_writer.h"
#include "groundwork/containers/primitive_reader.h"
#include "groundwork/core/error.h"
#include "groundwork/core/lists.h"
#include "groundwork/core/text.h"
#include "io/formats.h"

namespace groundwork::mesh_io {
namespace {

constexpr std::uint64_t kPoints = 0, kTriangles = 4, kFan = 6;
// Instancing lets a small file stand for any number.
constexpr std::size_t kMostItems = 100'000'000;

bool has_within(const JsonValue& owner, std::string_view object, std::string_view key) {
  const auto inner = owner.find(object);
  return inner && inner->is_object() && inner->has(key);
}

Mesh read_primitive(GltfFile& gltf, const JsonValue& primitive) {
  PrimitiveReader reader(gltf, primitive);
  Mesh mesh;
  mesh.vertices = reader.positions();
  mesh.triangles = reader.triangles(mesh.vertices.size());
  return mesh;
}

}  // namespace

HeaderLines gltf_header_lines(const InputFile& file) {
  const JsonValue asset = GltfFile(file.bytes(), file.path()).json()["asset"];
  if (!has_within(asset, "extras", "groundwork")) return {};
  return mapped(asset["extras"]["groundwork"].items(), &JsonValue::string);
}

void read_gltf(const Reading& reading) {
  GltfFile gltf(reading.file.bytes(), reading.file.path());
  struct Placed {
    Mesh mesh;
    std::vector<Transform> copies;
  };
  std::vector<Placed> parts;
  std::vector<std::size_t> starts{0};  // of each part, among all the vertices that are drawn
  std::size_t triangles = 0;
  std::string why_no_triangles;
  for (const GltfPrimitive& primitive : gltf.primitives()) {
    const std::uint64_t mode = primitive.json.whole_or("mode", kTriangles);
    if (mode == kPoints) {
      const bool splats = has_within(primitive.json, "extensions", "KHR_gaussian_splatting");
      why_no_triangles = splats ? kSplatsAreNoMesh : kPointsAreNoMesh;
    }
    if (mode < kTriangles || mode > kFan || has_within(primitive.json, "extras", "groundwork_stand_in")) continue;
    const Placed& part = parts.emplace_back(
        Placed{read_primitive(gltf, primitive.json),
               primitive.node ? gltf.copies_of(*primitive.node, primitive.to_world) : std::vector{primitive.to_world}});
    starts.push_back(starts.back() + part.copies.size() * part.mesh.vertices.size());
    triangles += part.copies.size() * std::max<std::size_t>(part.mesh.triangles.size(), 8);
    if (std::max(triangles, starts.back()) > kMostItems) {
      gltf.json().fail("has over " + with_commas(kMostItems) + " triangles or vertices");
    }
  }
  reading.choose_origin(starts.back(), [&](std::size_t i) {
    const std::size_t part = std::upper_bound(starts.begin(), starts.end(), i) - starts.begin() - 1;
    const std::vector<Vec3>& vertices = parts[part].mesh.vertices;
    i -= starts[part];
    return transformed(Origin{}.stored(vertices[i % vertices.size()]), parts[part].copies[i / vertices.size()]);
  });
  MeshFile& result = reading.result;
  for (const Placed& part : parts) {
    for (const Transform& to_world : part.copies)
      append(result.mesh, transformed(part.mesh, translation_by(-result.origin) * to_world));
  }
  if (result.mesh.triangles.empty() && !why_no_triangles.empty()) gltf.json().fail(why_no_triangles);
  result.files.insert(result.files.end(), gltf.buffer_files().begin(), gltf.buffer_files().end());
}

std::string glb_bytes(const std::vector<NamedMesh>& meshes, const std::optional<Spawn>& spawn, Origin origin,
                      const HeaderLines& header) {
  GlbWriter writer;
  GltfJson& document = writer.document();
  document["asset"]["extras"]["groundwork"] = header;
  for (const NamedMesh& named : meshes) {
    if (named.mesh.triangles.empty()) continue;
    GltfJson primitive = writer.make_primitive(named.mesh.vertices, named.mesh.triangles);
    if (&named != meshes.data()) primitive["extras"]["groundwork_stand_in"] = true;
    const std::size_t mesh =
        writer.append("meshes", {{"name", named.name}, {"primitives", GltfJson::array({primitive})}});
    const std::size_t node = writer.append("nodes", {{"name", named.name}, {"mesh", mesh}});
    document["scenes"][0]["nodes"].push_back(node);
    document["scene"] = 0;
  }
  if (spawn) {
    const Vec3 at = spawn->position;
    const float half_turn = std::atan2(-spawn->heading.x, -spawn->heading.z) / 2;
    const std::size_t node = writer.append("nodes", {{"name", "spawn"},
                                                     {"translation", {at.x, at.y, at.z}},
                                                     {"rotation", {0, std::sin(half_turn), 0, std::cos(half_turn)}}});
    document["scenes"][0]["nodes"].push_back(node);
  }
  move_scene(document, origin);
  return writer.finish();
}

}  // namespace groundwork::mesh_io
