#include "groundwork/lod/splat_chain.h"
#include "groundwork/splat/read.h"
#include "groundwork/splat/write.h"
#include "levels.h"

namespace groundwork::jobs {

WrittenLevels build_splats(const BuildLods& request, Step& step, Log& log) {
  if (request.unity || request.lock_border || request.impostor || request.compress || request.share_textures ||
      !request.given_levels.empty()) {
    throw misuse(
        "holds splats, and `unity`, `lock_border`, `impostor`, `compress`, `share_textures` and `given_levels` are for "
        "meshes",
        request.input);
  }
  const bool streamed = is_streamed_sog(request.output);
  if (const std::string kind = extension_of(request.output);
      !streamed && kind != ".ply" && kind != ".spz" && kind != ".sog")
    throw Error(ErrorKind::kUsage, "a chain of splats is written as .ply, .spz, .sog or DIR/lod-meta.json",
                request.output);
  const auto path_of = [&](std::size_t level) { return streamed ? request.output : level_path(request.output, level); };
  const SplatFacts facts = splat_facts({request.input});
  for (const std::string& warning : facts.warnings) log.warn(warning);
  const SplatReadSettings everything{SplatDetail::kHarmonics, 0, facts.origin};
  const Paths sources = splat_source_files({request.input}, everything);
  step.also_reads(sources);
  for (std::size_t level = 0; level < request.targets.values.size(); ++level)
    refuse_to_overwrite(path_of(level), sources);
  refuse_to_overwrite(manifest_path(request.output), sources);

  const SplatScene scene = read_splats({request.input}, everything);
  if (scene.skipped > 0)
    log.warn("left out " + with_commas(scene.skipped) +
             " splats with a NaN or infinite value, or no rotation; to see what is left, run `gscollide info`");
  SplatChain chain = build_splat_chain(scene.splats, request.targets, log.progress(0, 0.3f));
  if (facts.mode == SplatMode::k2dgs) std::ranges::for_each(chain.levels, flatten_to_discs);
  const std::vector<double> psnr_db = measure_psnr(scene.splats, chain.levels, log.progress(0.3f, 0.4f));
  LodManifest manifest{
      LodKind::kSplats, streamed ? "streamed" : "split", bounds_without_strays(scene.splats), request.view, {}, 0};
  if (const float size = length(manifest.bounds.size()); !(size > 0 && size < kInfinity)) {
    throw Error(ErrorKind::kBadInput, "its splats have no extent, or one too large to measure", request.input);
  }
  for (std::size_t i = 0; i < chain.levels.size(); ++i) {
    manifest.levels.push_back(
        {path_of(i).filename().string(), chain.levels[i].size(), {.max = chain.errors[i]}, psnr_db[i], 0});
  }
  set_distances(manifest, request.distances);

  report_progress(log.progress(), "writing", 0.7f);
  const SplatWriteSettings writing{facts.mode, request.spz_version, facts.origin};
  std::set<std::string> told;
  for (std::size_t i = 0; i < (streamed ? 1 : chain.levels.size()); ++i) {
    for (const std::string& loss : streamed ? write_streamed_sog(request.output, chain.levels, sources, writing)
                                            : write_splats(path_of(i), chain.levels[i], writing)) {
      // Each kind once, for the first level that has it.
      std::string kind = loss;
      std::erase_if(kind, [](char letter) { return letter == ',' || (letter >= '0' && letter <= '9'); });
      if (!told.insert(kind).second) continue;
      const bool ply_holds_it = loss.starts_with("SPZ") || loss.starts_with("SOG");
      log.warn(path_of(i).string() + ": " + loss +
               (ply_holds_it ? "; to keep all, add " + log.name("output") + " NAME.ply" : ""));
    }
  }
  return {manifest, facts.origin};
}

bool is_streamed_sog(const Path& path) { return to_lower(path.filename().string()) == "lod-meta.json"; }

}  // namespace groundwork::jobs
