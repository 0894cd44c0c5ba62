// FBX comes through Assimp.
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

#include <span>

#include "data.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/frame.h"
#include "groundwork/core/memory_watch.h"

namespace groundwork::model_io {
namespace {

// From the axes that the file's settings name to glTF's: right, up and front.
Transform axes_of(const aiScene& scene) {
  const auto direction = [&](const std::string& name, int axis) {
    int sign = 1;
    if (scene.mMetaData != nullptr) {
      scene.mMetaData->Get(name + "Axis", axis);
      scene.mMetaData->Get(name + "AxisSign", sign);
    }
    Vec3 unit;
    unit[std::clamp(axis, 0, 2)] = sign < 0 ? -1 : 1;
    return unit;
  };
  const std::array rows{direction("Coord", 0), direction("Up", 1), direction("Front", 2)};
  Transform axes;
  for (int entry = 0; entry < 9; ++entry) axes.rows[entry / 3][entry % 3] = rows[entry / 3][entry % 3];
  return axes.determinant() != 0 ? axes : to_y_up_metres({rows[1]});
}

// The root is Assimp's own node. Some releases turn it and some don't, so all but its scale is replaced.
void stand_upright(const aiScene& scene) {
  aiMatrix4x4& root = scene.mRootNode->mTransformation;
  const double scale = std::cbrt(std::abs(root.Determinant()));
  const Transform axes = axes_of(scene);
  for (int entry = 0; entry < 9; ++entry)
    root[entry / 3][entry % 3] = static_cast<ai_real>(scale * axes.rows[entry / 3][entry % 3]);
}

}  // namespace

std::string glb_from_fbx(std::string_view bytes, const std::filesystem::path& path) {
  bytes = without_bom(bytes);
  if (bytes.empty()) throw Error(ErrorKind::kBadInput, "is empty", path);
  const MemoryWatch memory;
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  const unsigned steps = aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_ValidateDataStructure |
                         aiProcess_GlobalScale | aiProcess_JoinIdenticalVertices | aiProcess_LimitBoneWeights;
  const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), steps, "fbx");
  if (scene == nullptr) memory.check();
  if (scene == nullptr)
    throw Error(ErrorKind::kBadInput, std::string("cannot be read as FBX: ") + importer.GetErrorString(), path);
  if (scene->mNumMeshes == 0) throw Error(ErrorKind::kBadInput, "has no triangles", path);
  stand_upright(*scene);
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

}  // namespace groundwork::model_io
