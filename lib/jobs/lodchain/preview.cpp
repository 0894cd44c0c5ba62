#include "groundwork/image/png.h"
#include "groundwork/lod/mesh_chain.h"
#include "groundwork/lod/splat_chain.h"
#include "groundwork/splat/read.h"
#include "levels.h"

namespace groundwork::jobs {
namespace {
namespace fs = std::filesystem;

// The manifest itself, or the one that was written for this output.
Path manifest_for(const Path& input) {
  if (extension_of(input) == ".json" && !is_streamed_sog(input)) return input;
  if (fs::exists(manifest_path(input))) return manifest_path(input);
  throw Error(ErrorKind::kBadInput, "has no manifest beside it; give the .lod.json that `lodchain build` wrote", input);
}

Image draw_meshes(LodManifest manifest, const Path& folder, const Path& output, int view_pixels) {
  std::vector<Model> levels;
  for (const LodLevel& level : manifest.levels) {
    levels.emplace_back(folder / level.file, manifest.layout == "split" ? std::nullopt : std::optional(levels.size()));
    refuse_to_overwrite(output, levels.back().files());
    levels.back() = levels.back().about(levels.front().origin());
  }
  const Transform to_local = translation_by(-levels.front().origin());
  manifest.bounds = {to_local.point(manifest.bounds.min), to_local.point(manifest.bounds.max)};
  return preview_mesh_chain(levels, manifest, view_pixels);
}

Image draw_splats(const LodManifest& manifest, const Path& folder, int view_pixels) {
  std::vector<Splats> levels;
  for (const LodLevel& level : manifest.levels) {
    const int in_file = manifest.layout == "streamed" ? static_cast<int>(levels.size()) : 0;
    levels.push_back(read_splats({folder / level.file}, {SplatDetail::kBaseColour, in_file}).splats);
  }
  return preview_splat_chain(levels, manifest, view_pixels);
}

Result preview(const PreviewLods& request, Log&) {
  const Path path = manifest_for(request.input);
  const Path output = request.output.empty() ? Path(path).replace_extension(".png") : request.output;
  require_png(output);
  if (request.view_pixels < 160 || request.view_pixels > 1600) throw misuse("`view_pixels` must be 160 to 1600");
  const LodManifest manifest = read_manifest(path);
  claim_png(output, request.overwrite_edited);
  write_png(output, manifest.kind == LodKind::kSplats
                        ? draw_splats(manifest, path.parent_path(), request.view_pixels)
                        : draw_meshes(manifest, path.parent_path(), output, request.view_pixels));
  return {{{"output", output.string()}, {"levels", manifest.levels.size()}}, "Wrote " + output.string()};
}

}  // namespace

Report run(const PreviewLods& request, const Context& context) { return run_job(request, context, preview); }

}  // namespace groundwork::jobs
