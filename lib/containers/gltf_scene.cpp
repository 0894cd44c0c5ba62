// The .glb wrapper, and the tree of nodes.

#include "groundwork/containers/bytes.h"
#include "groundwork/containers/gltf.h"
#include "groundwork/core/error.h"
#include "groundwork/core/lists.h"
#include "groundwork/core/text.h"

namespace groundwork {
namespace {

constexpr std::size_t kGlbHeaderSize = 12, kChunkHeaderSize = 8;
constexpr std::string_view kJsonChunk = "JSON", kBinaryChunk{"BIN\0", 4};
constexpr std::size_t kMostPrimitives = 1'000'000;

std::uint32_t word_at(std::string_view bytes, std::size_t offset) { return load<std::uint32_t>(&bytes[offset]); }

void append_word(std::string& bytes, std::uint32_t word) { bytes += bytes_of_one(word); }

std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

Transform local_transform(const JsonValue& node) {
  if (const auto matrix = node.find("matrix")) {
    const std::vector<double> columns = matrix->numbers(16);
    Transform transform;
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < 4; ++column) transform.rows[row][column] = columns[column * 4 + row];
    }
    return transform;
  }
  const Quat rotation = node.has("rotation") ? node["rotation"].quat_xyzw() : Quat{};
  Transform transform = make_transform({}, rotation, node.has("scale") ? node["scale"].vec3() : Vec3{1, 1, 1});
  if (const auto translation = node.find("translation")) {
    const std::vector<double> xyz = translation->numbers(3);
    for (int row = 0; row < 3; ++row) transform.rows[row][3] = xyz[row];
  }
  return transform;
}

std::vector<std::uint64_t> root_nodes(const JsonValue& gltf) {
  if (!gltf.items_of("scenes").empty()) {
    const JsonValue scene = gltf["scenes"].at(gltf.whole_or("scene", 0));
    return mapped(scene.items_of("nodes"), [](const JsonValue& node) { return node.whole(); });
  }
  const std::vector<JsonValue> nodes = gltf.items_of("nodes");
  std::vector<bool> is_child(nodes.size());
  for (const JsonValue& node : nodes) {
    for (const JsonValue& child : node.items_of("children")) is_child[child.whole(nodes.size() - 1)] = true;
  }
  std::vector<std::uint64_t> roots;
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (!is_child[node]) roots.push_back(node);
  }
  return roots;
}

}  // namespace

bool is_glb(std::string_view bytes) { return bytes.starts_with("glTF"); }

bool is_gltf(std::string_view bytes) {
  const auto has = [bytes](std::string_view key) { return bytes.find(key) != std::string_view::npos; };
  return is_glb(bytes) ||
         (looks_like_json_object(bytes) && has("\"asset\"") && (has("\"meshes\"") || has("\"scenes\"")));
}

GlbChunks split_glb(std::string_view bytes, const std::filesystem::path& file) {
  const auto bad = [&file](const std::string& cause) { return Error(ErrorKind::kBadInput, cause, file); };
  if (!is_glb(bytes)) throw bad("is not a .glb file");
  if (bytes.size() < kGlbHeaderSize || word_at(bytes, 8) > bytes.size()) {
    throw bad("the file is truncated: it is shorter than its header says");
  }
  if (word_at(bytes, 4) != 2) throw bad("is glTF version " + std::to_string(word_at(bytes, 4)) + "; only 2 is read");
  bytes = bytes.substr(0, word_at(bytes, 8));
  GlbChunks chunks;
  for (std::size_t at = kGlbHeaderSize; at + kChunkHeaderSize <= bytes.size();) {
    const std::size_t size = word_at(bytes, at);
    const std::string_view type = bytes.substr(at + 4, 4), data = bytes.substr(at + kChunkHeaderSize, size);
    if (data.size() < size) throw bad("the file is truncated or damaged: a chunk runs past its end");
    if (type == kJsonChunk && chunks.json.empty()) chunks.json = data;
    if (type == kBinaryChunk && chunks.binary.empty()) chunks.binary = data;
    at += kChunkHeaderSize + size;
  }
  if (chunks.json.empty()) throw bad("the .glb has no JSON chunk");
  return chunks;
}

std::string join_glb(GlbChunks chunks) {
  const std::size_t size = kGlbHeaderSize + kChunkHeaderSize + padded(chunks.json.size()) +
                           (chunks.binary.empty() ? 0 : kChunkHeaderSize + padded(chunks.binary.size()));
  if (size > UINT32_MAX) throw Error(ErrorKind::kResource, "a .glb holds at most 4 GB");
  std::string bytes = "glTF";
  bytes.reserve(size);
  append_word(bytes, 2);
  append_word(bytes, size);
  const auto append_chunk = [&bytes](std::string_view type, std::string_view data, char padding) {
    append_word(bytes, padded(data.size()));
    bytes.append(type).append(data).append(padded(data.size()) - data.size(), padding);
  };
  append_chunk(kJsonChunk, chunks.json, ' ');
  if (!chunks.binary.empty()) append_chunk(kBinaryChunk, chunks.binary, '\0');
  return bytes;
}

GltfFile::GltfFile(std::string_view bytes, const std::filesystem::path& file)
    : chunks_(is_glb(bytes) ? split_glb(bytes, file) : GlbChunks{bytes, {}}),
      json_(JsonValue::parse(chunks_.json, file)) {
  const JsonValue version = json_["asset"]["version"];
  if (!version.string().starts_with('2')) version.fail("only glTF 2 is read, not " + quote(version.string()));
}

std::vector<GltfNode> GltfFile::placed_nodes() const {
  std::vector<GltfNode> found;
  std::vector<std::pair<std::uint64_t, Transform>> waiting;
  for (const std::uint64_t root : root_nodes(json_)) waiting.emplace_back(root, Transform{});
  std::reverse(waiting.begin(), waiting.end());
  std::vector<bool> visited(json_.items_of("nodes").size());
  while (!waiting.empty()) {
    const auto [index, parent] = waiting.back();
    waiting.pop_back();
    const JsonValue node = json_["nodes"].at(index);
    if (visited[index]) node.fail("the node has two parents, or is its own ancestor");
    visited[index] = true;
    const Transform to_world = parent * local_transform(node);
    found.push_back({index, to_world});
    const std::vector<JsonValue> children = node.items_of("children");
    for (auto child = children.rbegin(); child != children.rend(); ++child)
      waiting.emplace_back(child->whole(), to_world);
  }
  return found;
}

std::vector<GltfPrimitive> GltfFile::primitives() const {
  std::vector<GltfPrimitive> found;
  const auto add_mesh = [&found](const JsonValue& mesh, const Transform& to_world,
                                 const std::optional<JsonValue>& node) {
    for (const JsonValue& primitive : mesh.items_of("primitives")) found.push_back({primitive, to_world, node});
    if (found.size() > kMostPrimitives) mesh.fail("more than " + with_commas(kMostPrimitives) + " primitives");
  };
  const std::vector<JsonValue> nodes = json_.items_of("nodes");
  if (nodes.empty()) {
    for (const JsonValue& mesh : json_.items_of("meshes")) add_mesh(mesh, {}, {});
    return found;
  }
  for (const GltfNode& placed : placed_nodes()) {
    const JsonValue& node = nodes[placed.index];
    // A skinned mesh ignores its node: its vertices are stored in the bind pose.
    if (const auto mesh = node.find("mesh")) {
      add_mesh(json_["meshes"].at(mesh->whole()), node.has("skin") ? Transform{} : placed.to_world, node);
    }
  }
  return found;
}

std::vector<Transform> GltfFile::copies_of(const JsonValue& node, const Transform& to_world) {
  const auto extensions = node.find("extensions");
  if (!extensions || !extensions->has("EXT_mesh_gpu_instancing")) return {to_world};
  const JsonValue attributes = (*extensions)["EXT_mesh_gpu_instancing"]["attributes"];
  const auto column = [&](const char* name, int components) {
    return attributes.has(name) ? floats(attributes[name], components) : std::vector<float>{};
  };
  const std::vector<float> t = column("TRANSLATION", 3), r = column("ROTATION", 4), s = column("SCALE", 3);
  std::vector<Transform> copies(std::max({t.size() / 3, r.size() / 4, s.size() / 3, std::size_t{1}}));
  for (std::size_t i = 0; i < copies.size(); ++i) {
    copies[i] =
        to_world * make_transform(3 * i < t.size() ? Vec3{t[3 * i], t[3 * i + 1], t[3 * i + 2]} : Vec3{},
                                  4 * i < r.size() ? Quat{r[4 * i + 3], r[4 * i], r[4 * i + 1], r[4 * i + 2]} : Quat{},
                                  3 * i < s.size() ? Vec3{s[3 * i], s[3 * i + 1], s[3 * i + 2]} : Vec3{1, 1, 1});
  }
  return copies;
}

}  // namespace groundwork
