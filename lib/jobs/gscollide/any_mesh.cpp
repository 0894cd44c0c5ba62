#include "any_mesh.h"

#include "groundwork/containers/gltf.h"
#include "groundwork/core/files.h"
#include "groundwork/mesh/surface_details.h"

namespace groundwork::jobs {
namespace {

bool has_skins(const InputFile& file) {
  return is_gltf(file.bytes()) && !GltfFile(file.bytes(), file.path()).json().items_of("skins").empty();
}

}  // namespace

Mesh drawn_surface(const Model& model) {
  Mesh mesh = model.posed(model.geometry());
  Triangle* next = mesh.triangles.data();
  for (const Instance& instance : model.instances()) {
    const std::size_t count = model.geometry()[instance.primitive].triangles.size();
    if (instance.to_world.determinant() < 0)
      std::for_each_n(next, count, [](Triangle& triangle) { std::swap(triangle[1], triangle[2]); });
    next += count;
  }
  return mesh;
}

MeshFile read_any_mesh(const Path& path, const MeshReadSettings& settings, Log& log) {
  const InputFile file(path);
  if (!is_fbx(file.bytes(), path) && !has_skins(file)) return read_local_mesh(path, settings);
  Model model(path);
  if (!model.origin().is_zero())
    std::ranges::for_each(model.warnings(), [&](const std::string& warning) { log.warn(warning); });
  if (settings.origin) model = model.about(*settings.origin);
  Paths files = model.files();
  std::erase_if(files, std::not_fn(is_present));  // missing textures
  return {drawn_surface(model), MeshFormat::kGltf, Frame{{0, 1, 0}}, {}, files, {}, model.origin()};
}

}  // namespace groundwork::jobs
