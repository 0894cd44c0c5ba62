#include "groundwork/splat/read.h"
#include "levels.h"

namespace groundwork::jobs {
namespace {

std::string describe(const LodManifest& manifest, const Path& path) {
  std::string text = "Wrote " + path.string();
  for (std::size_t i = 0; i < manifest.levels.size(); ++i) {
    const LodLevel& level = manifest.levels[i];
    text += "\n  LOD" + std::to_string(i) + "  " + level.file + ": " + with_commas(level.count) +
            (manifest.kind == LodKind::kMesh ? " triangles" : " splats");
    if (level.error.max > 0) text += ", error " + brief(level.error.max, 6);
    if (level.psnr_db) text += ", " + to_fixed(*level.psnr_db, 1) + " dB";
    if (i > 0) text += ", from a distance of " + brief(level.distance, 6);
  }
  return text + "\n  culled from " + brief(manifest.cull_distance, 6);
}

void validate(const BuildLods& request) {
  if (request.output.empty()) throw misuse("`output` is required");
  if (request.split && request.unity) throw misuse("give only one of `split` and `unity`");
  validate(request.targets);
  if (request.unity && request.targets.values.size() > 8)
    throw Error(ErrorKind::kUsage, "Unity takes at most 8 levels");
  // Faulty distances are told now, and not after the work.
  LodManifest trial;
  trial.levels.resize(request.targets.values.size());
  set_distances(trial, request.distances);
}

Result build_chain(const BuildLods& request, Step& step, Log& log) {
  const bool splats = holds_splats(request.input);
  const Path path = manifest_path(request.output);
  const bool writes_output = splats ? is_streamed_sog(request.output) : !request.split;
  const auto& [pixel_error, fov_degrees, screen_height_pixels] = request.view;
  step.depends_on(request.targets.kind, request.targets.values, pixel_error, fov_degrees, screen_height_pixels,
                  request.distances, request.split, request.unity, request.lock_border);
  if (step.can_skip({request.input}, {writes_output ? request.output : path, path, request.output})) return {};
  step.begin_writing();
  const LodManifest manifest = splats ? build_splats(request, step, log) : build_meshes(request, step, log);
  if (manifest.levels.back().distance >= manifest.cull_distance)
    log.warn("the last level starts beyond the cull point, so it is never drawn; drop it from " + log.name("ratios"));
  const std::string text = to_json(manifest);
  write_file(path, text);
  Json json = Json::parse(text);
  json["manifest"] = path.string();
  return {json, describe(manifest, path)};
}

// Splats keep their format, if it is one that can be written.
std::string suffix_for(const Path& input, const std::string& format) {
  if (!holds_splats(input)) return ".glb";
  if (!format.empty()) return format == "streamed" ? "/lod-meta.json" : std::string(".").append(format);
  const std::string extension = extension_of(input);
  return extension == ".ply" || extension == ".spz" ? extension : ".sog";
}

}  // namespace

Path level_path(const Path& output, std::size_t level) {
  return output.parent_path() / (output.stem().string() + "_LOD" + std::to_string(level) + output.extension().string());
}

Path manifest_path(const Path& output) { return Path(output).replace_extension(".lod.json"); }

Report run(const BuildLods& request, const Context& context) {
  constexpr std::string_view kJob = "lodchain build";
  validate(request);
  if (!is_folder_build(request.input, request.format, {"ply", "spz", "sog", "streamed"}))
    return run_step(kJob, request, context, build_chain);
  const auto work = [&](const Path& input, const Path& output, Step& step, Log& log) {
    BuildLods one = request;
    one.input = input;
    one.output = output;
    return build_chain(one, step, log);
  };
  const auto suffix = [&](const Path& input) { return suffix_for(input, request.format); };
  return run_folder(kJob, request.build, context, {request.input, request.output, {}, suffix, work});
}

}  // namespace groundwork::jobs
