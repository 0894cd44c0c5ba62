#include "groundwork/lod/mesh_chain.h"
#include "levels.h"

namespace groundwork::jobs {

LodManifest build_meshes(const BuildLods& request, Step& step, Log& log) {
  if (extension_of(request.output) != ".glb")
    throw Error(ErrorKind::kUsage, "a mesh's chain is written as .glb", request.output);
  const Model model(request.input);
  step.also_reads(model.files());
  for (const std::string& warning : model.warnings()) log.warn(warning);
  const auto path_of = [&](std::size_t level) {
    return request.split ? level_path(request.output, level) : request.output;
  };
  for (std::size_t level = 0; level < request.targets.values.size(); ++level)
    refuse_to_overwrite(path_of(level), model.files());
  refuse_to_overwrite(manifest_path(request.output), model.files());

  std::vector<MeshLevel> chain = build_mesh_chain(model, {request.targets, request.lock_border}, log.progress());
  LodManifest manifest{LodKind::kMesh,
                       request.split   ? "split"
                       : request.unity ? "unity"
                                       : "msft_lod",
                       bounds(model.posed(model.geometry())),
                       request.view,
                       {},
                       0};
  std::vector<Geometry> levels;
  for (MeshLevel& level : chain) {
    manifest.levels.push_back({path_of(levels.size()).filename().string(), level.triangles, level.error, {}, 0});
    levels.push_back(std::move(level.geometry));
  }
  set_distances(manifest, request.distances);

  if (request.split) {
    for (std::size_t level = 0; level < levels.size(); ++level) write_file(path_of(level), model.to_glb(levels[level]));
  } else {
    write_file(request.output, request.unity ? model.to_glb_with_lod_nodes(levels)
                                             : model.to_glb_with_msft_lod(levels, manifest.screen_heights()));
  }
  return manifest;
}

}  // namespace groundwork::jobs
