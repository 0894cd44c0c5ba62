#include "groundwork/lod/splat_chain.h"
#include "groundwork/splat/read.h"
#include "groundwork/splat/write.h"
#include "levels.h"

namespace groundwork::jobs {
namespace {

using Writer = void (*)(const Path&, const Splats&);

Writer writer_for(const Path& output) {
  const std::string extension = extension_of(output);
  if (extension == ".ply") return write_splat_ply;
  if (extension == ".spz") return write_splat_spz;
  if (extension == ".sog") return write_splat_sog;
  throw Error(ErrorKind::kUsage, "a chain of splats is written as .ply, .spz, .sog or DIR/lod-meta.json", output);
}

}  // namespace

LodManifest build_splats(const BuildLods& request, Step& step, Log& log) {
  if (request.unity || request.lock_border || request.impostor || request.compress || request.share_textures ||
      !request.given_levels.empty()) {
    throw misuse(
        "holds splats, and `unity`, `lock_border`, `impostor`, `compress`, `share_textures` and `given_levels` are for "
        "meshes",
        request.input);
  }
  const bool streamed = is_streamed_sog(request.output);
  const Writer write = streamed ? nullptr : writer_for(request.output);
  const auto path_of = [&](std::size_t level) { return streamed ? request.output : level_path(request.output, level); };
  const SplatReadSettings everything{SplatDetail::kHarmonics};
  const Paths sources = splat_source_files({request.input}, everything);
  step.also_reads(sources);
  for (std::size_t level = 0; level < request.targets.values.size(); ++level)
    refuse_to_overwrite(path_of(level), sources);
  refuse_to_overwrite(manifest_path(request.output), sources);

  const SplatScene scene = read_splats({request.input}, everything);
  if (scene.skipped > 0)
    log.warn("left out " + with_commas(scene.skipped) +
             " splats with a NaN or infinite value; to see what is left, run `gscollide info`");
  if (scene.splats.sh_degree > 3 && (streamed || write == write_splat_sog)) {
    log.warn("SOG holds harmonics up to degree 3, so degree 4 is left out; to keep it, add " + log.name("output") +
             " NAME.ply");
  }
  const SplatChain chain = build_splat_chain(scene.splats, request.targets, log.progress(0, 0.3f));
  const std::vector<double> psnr_db = measure_psnr(chain.levels, log.progress(0.3f, 0.4f));
  LodManifest manifest{
      LodKind::kSplats, streamed ? "streamed" : "split", drawn_bounds(scene.splats), request.view, {}, 0};
  if (const float size = length(manifest.bounds.size()); !(size > 0 && size < kInfinity)) {
    throw Error(ErrorKind::kBadInput, "its splats have no extent, or one too large to measure", request.input);
  }
  for (std::size_t i = 0; i < chain.levels.size(); ++i) {
    manifest.levels.push_back(
        {path_of(i).filename().string(), chain.levels[i].size(), {.max = chain.errors[i]}, psnr_db[i], 0});
  }
  set_distances(manifest, request.distances);

  report_progress(log.progress(), "writing", 0.7f);
  if (streamed) {
    write_streamed_sog(request.output, chain.levels, sources);
  } else {
    for (std::size_t i = 0; i < chain.levels.size(); ++i) write(path_of(i), chain.levels[i]);
  }
  return manifest;
}

bool is_streamed_sog(const Path& path) { return to_lower(path.filename().string()) == "lod-meta.json"; }

}  // namespace groundwork::jobs
