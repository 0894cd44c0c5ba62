#include "build.h"
#include "groundwork/core/files.h"
#include "groundwork/core/text.h"
#include "groundwork/lod/mesh_chain.h"

namespace groundwork::cli {

LodManifest build_meshes(const BuildOptions& options, BuildStep& step, Console& console) {
  if (to_lower(options.output.extension().string()) != ".glb")
    throw Error(ErrorKind::kUsage, "a mesh's chain is written as .glb", options.output);
  const Model model(options.input);
  step.also_reads(model.files());
  for (const std::string& warning : model.warnings()) console.warn(warning);
  const auto path_of = [&](std::size_t level) {
    return options.split ? level_path(options.output, level) : options.output;
  };
  for (std::size_t level = 0; level < options.targets.values.size(); ++level)
    refuse_to_overwrite(path_of(level), model.files());
  refuse_to_overwrite(manifest_path(options.output), model.files());

  std::vector<MeshLevel> chain = build_mesh_chain(model, {options.targets, options.lock_border}, console.progress());
  LodManifest manifest{LodKind::kMesh,
                       options.split   ? "split"
                       : options.unity ? "unity"
                                       : "msft_lod",
                       bounds(model.posed(model.geometry())),
                       options.view,
                       {},
                       0};
  std::vector<Geometry> levels;
  for (MeshLevel& level : chain) {
    manifest.levels.push_back({path_of(levels.size()).filename().string(), level.triangles, level.error, {}, 0});
    levels.push_back(std::move(level.geometry));
  }
  set_distances(manifest, options.distances);

  if (options.split) {
    for (std::size_t level = 0; level < levels.size(); ++level) write_file(path_of(level), model.to_glb(levels[level]));
  } else {
    write_file(options.output, options.unity ? model.to_glb_with_lod_nodes(levels)
                                             : model.to_glb_with_msft_lod(levels, manifest.screen_heights()));
  }
  return manifest;
}

}  // namespace groundwork::cli
