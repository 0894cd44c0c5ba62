// OBJ, STL and FBX come through Assimp, and PLY through our own reader.
#include <assimp/DefaultIOSystem.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

#include <span>

#include "data.h"
#include "groundwork/containers/bytes.h"
#include "groundwork/containers/ply.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/error.h"
#include "groundwork/core/memory_watch.h"
#include "groundwork/core/text.h"
#include "groundwork/mesh/io.h"

namespace groundwork::model_io {
namespace {
namespace fs = std::filesystem;

// Looks for material libraries beside the model, and notes what is opened and what is missing.
class BesideTheModel : public Assimp::DefaultIOSystem {
 public:
  BesideTheModel(fs::path model, Model::Data& data) : model_(std::move(model)), data_(data) {}

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    std::string relative = name;
    std::replace(relative.begin(), relative.end(), '\\', '/');
    const fs::path path = model_.parent_path() / relative;
    if (!relative.starts_with('$')) data_.files.push_back(path);
    if (std::error_code ignored; fs::is_regular_file(path, ignored)) return DefaultIOSystem::Open(path.c_str(), mode);
    const std::string warning =
        path.string() +
        ": the material library is missing, so its materials are plain; put it there, and run the command again";
    const bool told = std::find(data_.warnings.begin(), data_.warnings.end(), warning) != data_.warnings.end();
    if (!told && !relative.starts_with('$')) data_.warnings.push_back(warning);
    return nullptr;
  }

 private:
  fs::path model_;
  Model::Data& data_;
};

bool is_stl(std::string_view bytes) {
  const std::size_t triangles = bytes.size() >= 84 ? load<std::uint32_t>(&bytes[80]) : 0;
  return bytes.size() == 84 + 50 * triangles || trimmed(bytes.substr(0, 200)).starts_with("solid");
}

// Assimp passes over faults in an OBJ that our own reader names, and trips over how some editors save text.
std::string plain_obj(std::string_view bytes, const fs::path& path) {
  read_mesh(path);
  std::string text;
  while (!bytes.empty()) {
    const std::string_view line = trimmed(take_line(bytes));
    text.append(line.starts_with('v') || line.starts_with('f') ? line.substr(0, line.find('#')) : line).append(1, '\n');
  }
  return text;
}

// Old files name things in Latin-1, which Assimp passes on as it is.
std::string as_utf8(std::string_view text) {
  if (json_string(text).find("\xef\xbf\xbd") == std::string::npos) return std::string(text);
  std::string result;
  for (const unsigned char letter : text) {
    if (letter >= 0x80) result += static_cast<char>(0xc0 | letter >> 6);
    result += static_cast<char>(letter >= 0x80 ? letter & 0xbf : letter);
  }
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
      // glTF's textures run downward, and its colours are linear.
      if (name == "TEXCOORD_0" && i == 1) value = 1 - value;
      if (name == "COLOR_0") value = std::clamp(value, 0.0, 1.0);
      if (name == "COLOR_0" && i < 3) value = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
      attribute.values[row * components + i] = static_cast<float>(value);
    }
  }
  primitive.attributes.push_back(std::move(attribute));
}

}  // namespace

std::string glb_from_other_format(std::string_view bytes, const fs::path& path, Model::Data& data) {
  bytes = without_bom(bytes);
  const std::string extension = to_lower(path.extension().string());
  const bool fbx = bytes.starts_with("Kaydara FBX") || bytes.starts_with("; FBX") || extension == ".fbx";
  const bool stl = !fbx && (is_stl(bytes) || extension == ".stl");
  const std::string obj = fbx || stl ? "" : plain_obj(bytes, path);
  if (!obj.empty()) bytes = obj;

  const MemoryWatch memory;
  Assimp::Importer importer;
  importer.SetIOHandler(new BesideTheModel(path, data));
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  const unsigned steps = aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_ValidateDataStructure |
                         aiProcess_GlobalScale | aiProcess_JoinIdenticalVertices | aiProcess_LimitBoneWeights;
  const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), steps,
                                                     fbx   ? "fbx"
                                                     : stl ? "stl"
                                                           : "obj");
  if (scene == nullptr) memory.check();
  if (scene == nullptr)
    throw Error(ErrorKind::kBadInput, std::string("cannot be read: ") + importer.GetErrorString(), path);
  if (scene->mNumMeshes == 0) throw Error(ErrorKind::kBadInput, "has no triangles", path);
  if (!fbx) scene->mRootNode->mName = path.stem().string();
  // glTF has no place for the third texture coordinate that some exporters write.
  for (aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
    for (unsigned& components : mesh->mNumUVComponents) components = components > 0 ? 2 : 0;
  }

  Assimp::Exporter exporter;
  const aiExportDataBlob* glb = exporter.ExportToBlob(scene, "glb2");
  memory.check();  // it writes to streams, which hide such a failure
  if (glb == nullptr)
    throw Error(ErrorKind::kBadInput, std::string("cannot be converted: ") + exporter.GetErrorString(), path);
  const GlbChunks chunks = split_glb({static_cast<const char*>(glb->data), glb->size}, path);
  return join_glb({as_utf8(chunks.json), chunks.binary});
}

std::string glb_from_ply(std::string_view bytes, const fs::path& path) {
  Primitive primitive{read_mesh(path).mesh, {}};
  const PlyTable table(bytes, read_ply_header(bytes, path), "vertex", path);
  add_columns(table, "NORMAL", {"nx", "ny", "nz"}, primitive);
  add_columns(table, "TEXCOORD_0", {"s", "t"}, primitive);
  add_columns(table, "TEXCOORD_0", {"u", "v"}, primitive);
  add_columns(table, "TEXCOORD_0", {"texture_u", "texture_v"}, primitive);
  add_columns(table, "COLOR_0", {"red", "green", "blue", "alpha"}, primitive);
  add_columns(table, "COLOR_0", {"red", "green", "blue"}, primitive);

  GlbWriter writer;
  writer.document().update(GltfJson::parse(R"({"scene": 0, "scenes": [{"nodes": [0]}]})"));
  writer.append("nodes", {{"mesh", 0}, {"name", path.stem().string()}});
  GltfJson json = GltfJson::object();
  write_primitive(writer, primitive, json);
  writer.append("meshes", {{"primitives", GltfJson::array({json})}});
  return writer.finish();
}

}  // namespace groundwork::model_io
