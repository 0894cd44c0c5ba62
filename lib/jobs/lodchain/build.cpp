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
    if (level.is_impostor) text += ", an impostor";
    if (level.error.seen() > 0 && !level.is_impostor) text += ", error " + brief(level.error.seen(), 6);
    if (level.psnr_db) text += ", " + to_fixed(*level.psnr_db, 1) + " dB";
    if (i > 0) text += ", from a distance of " + brief(level.distance, 6);
  }
  return text + "\n  culled from " + brief(manifest.cull_distance, 6);
}

void validate(const BuildLods& request) {
  if (request.share_textures && !request.split) throw misuse("`share_textures` needs `split`");
  if (!request.given_levels.empty() && (request.insists_on_targets || request.lock_border))
    throw misuse("`given_levels` take the place of generated ones, so give no budgets with them, nor `lock_border`");
  if (request.split && request.unity) throw misuse("give only one of `split` and `unity`");
  if (request.spz_version != 2 && request.spz_version != 3) throw misuse("`spz_version` must be 2 or 3");
  validate(request.targets);
  if (request.unity && level_count(request) > 8) throw Error(ErrorKind::kUsage, "Unity takes at most 8 levels");
  if (level_count(request) > 16) throw Error(ErrorKind::kUsage, "a chain has at most 16 levels");
  // Faulty distances are told now, and not after the work.
  LodManifest trial;
  trial.levels.resize(level_count(request));
  set_distances(trial, request.distances);
}

Result build_chain(const BuildLods& request, Step& step, Log& log) {
  const bool splats = holds_splats(request.input);
  const Path path = manifest_path(request.output);
  const bool writes_output = splats ? is_streamed_sog(request.output) : !request.split;
  const auto& [pixel_error, fov_degrees, screen_height_pixels] = request.view;
  step.depends_on(request.targets.kind, request.targets.values, pixel_error, fov_degrees, screen_height_pixels,
                  request.distances, request.split, request.unity, request.lock_border);
  step.depends_on(request.insists_on_targets, request.impostor, request.share_textures, request.compress,
                  request.spz_version);
  step.owns_outputs(request.overwrite_edited);
  Paths inputs = request.given_levels;
  inputs.insert(inputs.begin(), request.input);
  for (std::size_t level = 0; level < level_count(request); ++level)
    refuse_to_overwrite(writes_output ? request.output : level_path(request.output, level), inputs);
  if (step.can_skip(inputs, {writes_output ? request.output : path, path, request.output})) return {};
  step.begin_writing();
  const auto [manifest, origin] = splats ? build_splats(request, step, log) : build_meshes(request, step, log);
  if (manifest.levels.back().distance >= manifest.cull_distance)
    log.warn("the last level starts beyond the cull point, so it is never drawn; drop it from " + log.name("ratios"));
  Json json = Json::parse(to_json(manifest));
  // A .glb holds the origin itself, as a node's translation.
  if (splats) {
    state_origin(origin, request.output, json, log);
  } else if (!origin.is_zero()) {
    json["bounds"].update(
        {{"min", json_of(manifest.bounds.min, origin)}, {"max", json_of(manifest.bounds.max, origin)}});
  }
  write_file(path, origin.is_zero() ? to_json(manifest) : dumped(json, 2) + "\n");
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

std::size_t level_count(const BuildLods& request) {
  return (request.given_levels.empty() ? request.targets.values.size() : 1 + request.given_levels.size()) +
         request.impostor;
}

Path level_path(const Path& output, std::size_t level) {
  return output.parent_path() / (output.stem().string() + "_LOD" + std::to_string(level) + output.extension().string());
}

Path manifest_path(const Path& output) { return Path(output).replace_extension(".lod.json"); }

Report run(const BuildLods& request, const Context& context) {
  constexpr std::string_view kJob = "lodchain build";
  validate(request);
  if (!is_folder_build(request.input, request.format, {"ply", "spz", "sog", "streamed"})) {
    if (request.output.empty()) throw misuse("`output` is required");
    return run_step(kJob, request, context, build_chain);
  }
  if (!request.given_levels.empty()) throw misuse("`given_levels` are for one model, not a folder of them");
  const auto work = [&](const Path& input, const Path& output, Step& step, Log& log) {
    BuildLods one = request;
    one.input = input;
    one.output = output;
    return build_chain(one, step, log);
  };
  const auto suffix = [&](const Path& input) {
    const std::string usual = suffix_for(input, request.format);
    const bool is_taken = request.output.empty() && !request.split && usual == ".glb" && extension_of(input) == usual;
    return is_taken ? ".lods.glb" : usual;
  };
  return run_folder(kJob, request.build, context, {request.input, request.output, {}, suffix, work});
}

}  // namespace groundwork::jobs
