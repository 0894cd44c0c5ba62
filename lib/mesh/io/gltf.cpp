#include "groundwork/containers/gltf.h"

#include "groundwork/core/error.h"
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

// A JSON array, from its items' text.
class JsonList {
 public:
  // Returns the item's index.
  std::string add(const std::string& item) {
    text_.append(size_ > 0 ? "," : "").append(item);
    return std::to_string(size_++);
  }
  std::string text() const { return text_ + "]"; }

 private:
  std::string text_ = "[";
  std::size_t size_ = 0;
};

std::string json_vector(Vec3 v) {
  JsonList list;
  for (int axis = 0; axis < 3; ++axis) list.add(to_text(double{v[axis]}));
  return list.text();
}

class GlbWriter {
 public:
  void add(const std::string& name, const Mesh& mesh, bool stand_in) {
    const Box box = bounds(mesh);
    const std::string positions = add_accessor(
        bytes_of(mesh.vertices), mesh.vertices.size(), 34962,
        R"("componentType":5126,"type":"VEC3","min":)" + json_vector(box.min) + R"(,"max":)" + json_vector(box.max));
    const std::string indices = add_accessor(bytes_of(mesh.triangles), 3 * mesh.triangles.size(), 34963,
                                             R"("componentType":5125,"type":"SCALAR")");
    const std::string named = R"({"name":)" + json_string(name);
    const std::string index =
        meshes_.add(named + R"(,"primitives":[{"attributes":{"POSITION":)" + positions + R"(},"indices":)" + indices +
                    (stand_in ? R"(,"extras":{"groundwork_stand_in":true})" : "") + "}]}");
    roots_.add(nodes_.add(named + R"(,"mesh":)" + index + "}"));
  }

  std::string bytes(const HeaderLines& header) const {
    JsonList lines;
    for (const std::string& line : header) lines.add(json_string(line));
    std::string json =
        R"({"asset":{"version":"2.0","generator":"Groundwork","extras":{"groundwork":)" + lines.text() + "}}";
    // glTF forbids empty arrays.
    if (!binary_.empty()) {
      json += R"(,"scene":0,"scenes":[{"nodes":)" + roots_.text() + R"(}],"nodes":)" + nodes_.text() + R"(,"meshes":)" +
              meshes_.text() + R"(,"accessors":)" + accessors_.text() + R"(,"bufferViews":)" + views_.text() +
              R"(,"buffers":[{"byteLength":)" + std::to_string(binary_.size()) + "}]";
    }
    return join_glb({json + "}", binary_});
  }

 private:
  std::string add_accessor(std::string_view data, std::size_t count, int target, const std::string& members) {
    const std::string view =
        views_.add(R"({"buffer":0,"byteOffset":)" + std::to_string(binary_.size()) + R"(,"byteLength":)" +
                   std::to_string(data.size()) + R"(,"target":)" + std::to_string(target) + "}");
    binary_ += data;
    return accessors_.add(R"({"bufferView":)" + view + R"(,"count":)" + std::to_string(count) + "," + members + "}");
  }

  JsonList roots_, nodes_, meshes_, accessors_, views_;
  std::string binary_;
};

}  // namespace

HeaderLines gltf_header_lines(const InputFile& file) {
  const JsonValue asset = GltfFile(file.bytes(), file.path()).json()["asset"];
  HeaderLines lines;
  if (!has_within(asset, "extras", "groundwork")) return lines;
  for (const JsonValue& line : asset["extras"]["groundwork"].items()) lines.push_back(line.string());
  return lines;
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

std::string glb_bytes(const std::vector<NamedMesh>& meshes, const HeaderLines& header) {
  GlbWriter writer;
  for (const NamedMesh& named : meshes) {
    if (!named.mesh.triangles.empty()) writer.add(named.name, named.mesh, &named != meshes.data());
  }
  return writer.bytes(header);
}

}  // namespace groundwork::mesh_io
