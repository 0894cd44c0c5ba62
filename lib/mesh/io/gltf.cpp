#include "groundwork/containers/glb_writer.h"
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
  if (has_within(primitive, "extensions", "KHR_draco_mesh_compression")) {
    const JsonValue draco = primitive["extensions"]["KHR_draco_mesh_compression"];
    std::optional<Mesh> decoded =
        decode_draco(gltf.view_bytes(draco["bufferView"]), draco["attributes"]["POSITION"].whole(UINT32_MAX));
    if (!decoded) draco.fail("the compressed mesh is damaged");
    return std::move(*decoded);
  }
  Mesh mesh;
  const std::vector<float> xyz = gltf.floats(primitive["attributes"]["POSITION"], 3);
  for (std::size_t at = 0; at < xyz.size(); at += 3) mesh.vertices.push_back({xyz[at], xyz[at + 1], xyz[at + 2]});
  mesh.triangles = gltf.triangles(primitive, mesh.vertices.size());
  return mesh;
}

}  // namespace

HeaderLines gltf_header_lines(const InputFile& file) {
  const JsonValue asset = GltfFile(file.bytes(), file.path()).json()["asset"];
  if (!has_within(asset, "extras", "groundwork")) return {};
  return mapped(asset["extras"]["groundwork"].items(), &JsonValue::string);
}

Mesh read_gltf(const InputFile& file, std::vector<std::filesystem::path>& files) {
  GltfFile gltf(file.bytes(), file.path());
  for (const JsonValue& extension : gltf.json().items_of("extensionsUsed")) {
    if (extension.string() == "EXT_mesh_gpu_instancing") {
      extension.fail("EXT_mesh_gpu_instancing is not read; export the instances as nodes");
    }
  }
  Mesh mesh;
  std::string why_no_triangles;
  for (const GltfPrimitive& primitive : gltf.primitives()) {
    const std::uint64_t mode = primitive.json.whole_or("mode", kTriangles);
    if (mode == kPoints) {
      const bool splats = has_within(primitive.json, "extensions", "KHR_gaussian_splatting");
      why_no_triangles = splats ? kSplatsAreNoMesh : kPointsAreNoMesh;
    }
    if (mode < kTriangles || mode > kFan || has_within(primitive.json, "extras", "groundwork_stand_in")) continue;
    append(mesh, transformed(read_primitive(gltf, primitive.json), primitive.to_world));
    if (std::max(mesh.triangles.size(), mesh.vertices.size()) > kMostItems) {
      gltf.json().fail("has over " + with_commas(kMostItems) + " triangles or vertices");
    }
  }
  if (mesh.triangles.empty() && !why_no_triangles.empty()) gltf.json().fail(why_no_triangles);
  files.insert(files.end(), gltf.buffer_files().begin(), gltf.buffer_files().end());
  return mesh;
}

std::string glb_bytes(const std::vector<NamedMesh>& meshes, const std::optional<Spawn>& spawn,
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
  return writer.finish();
}

}  // namespace groundwork::mesh_io
