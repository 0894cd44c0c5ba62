#include "generate_report.h"
#include "groundwork/jobs/steps.h"
#include "orientation.h"
#include "scan.h"
#include "site.h"
#include "web/page_data.h"

namespace groundwork::jobs {
namespace {

// A wider site is never all in plain view, so a visitor need not wait for all of it.
constexpr float kWidestWholeSiteM = 100;

Generated collision_for(const PublishSite& request, const Scan& scan, const Path& folder, const std::string& key,
                        Log& log) {
  GenerateCollision generate;
  generate.inputs = request.inputs;
  generate.level = scan.settings().level;
  generate.settings = scan.settings().collision;
  generate.settings.barrier = true;
  generate.settings.field_path.clear();
  generate.work_folder = folder / ".blocks";
  Context first_half = log.context();
  first_half.progress = log.progress(0, 0.5f);
  first_half.log = [&log](LogLevel level, const std::string& message) {
    level == LogLevel::kWarning ? log.warn(message) : log.detail(message);
  };
  Log nested(first_half);
  Generated collision = generate_mesh(generate, scan.reading(), key, nested);
  remove_block_files(generate.work_folder);
  return collision;
}

std::uint64_t bytes_in(const Paths& files, const OutputGroup& group) {
  std::uint64_t bytes = 0;
  for (const Path& file : files) bytes += std::filesystem::file_size(group.readable(file));
  return bytes;
}

std::string describe(const Json& json, const Path& folder) {
  const auto megabytes = [&](const char* key) { return to_fixed(json.at(key).get<double>() / 1e6, 1) + " MB"; };
  const std::size_t tiles = json.at("splat_tiles"), levels = json.at("splat_levels"), chunks = json.at("chunks");
  return "Wrote the site in " + folder.string() + "\n  splats     " + with_commas(json.at("splats")) + ", in " +
         megabytes("splat_bytes") +
         (levels > 1 ? "; " + with_commas(tiles) + " tiles with " + with_commas(levels) + " levels of detail" : "") +
         "\n  collision  " + with_commas(json.at("triangles")) + " triangles" +
         (chunks > 1 ? ", streamed in " + with_commas(chunks) + " chunks" : "") + "\n  the rest   " +
         megabytes("other_bytes") + ", before a host compresses it\n  up         " + explain_up(json) +
         "\n  scale      " + explain_scale(json) +
         "\nCopy the folder to any web host. To try it here, run `python3 -m http.server` in it.";
}

Result publish(const PublishSite& request, Step& step, Log& log) {
  validate(request.detail);
  const Scan scan(request.inputs, {request.settings, request.level, request.edit_files}, request.scan, log);
  const Path& first = request.inputs.front();
  const Path folder = request.output.empty() ? named_beside(first, ".site") : request.output;
  if (is_present(folder) && !is_folder(folder))
    throw misuse("`output` names the site's folder, and this is a file", folder);
  const Paths page = page_files(request.page_folder, "site");
  if (is_present(first) && !is_folder(first) && !holds_scan(first))
    throw Error(ErrorKind::kBadInput, "holds no splats; to walk a mesh, run `gscollide view`", first);
  const SplatReadSettings reading = scan.reading(SplatDetail::kHarmonics);
  Paths inputs = splat_source_files(request.inputs, reading);
  inputs.insert(inputs.end(), scan.files().begin(), scan.files().end());
  const std::string title = request.title.empty() ? name_of_scene(first) : request.title;
  // The page counts by its content alone, since it lies somewhere else on every machine.
  Hasher page_hash;
  for (const Path& file : page) page_hash.add_file(file);
  step.depends_on(fingerprint(scan.settings().collision), reading.level, title, request.detail.max_splats,
                  request.detail.cell_m, page_hash.hex(), scan.placements_key());
  step.looks_for(scan.looked_for());
  step.owns_outputs(request.overwrite_edited);
  if (step.can_skip(inputs, {folder / "index.html"})) {
    if (step.is_up_to_date()) warn_of_doubts(step.stored_report(), log);
    return {};
  }

  const Generated collision = naming(first, [&] { return collision_for(request, scan, folder, step.key(), log); });
  Json json = report_of(collision, scan.origin());
  scan.credit(json);
  json.erase("settings_file");
  warn_of_doubts(json, log);
  warn_of_moved_spawn(json, scan.settings().collision, scan.origin(), log);
  const Transform matrix = to_y_up_metres({collision.frame.up, collision.working_metres_per_unit});
  const Transform from_stored = matrix * translation_by(-scan.origin());
  const Mesh mesh = transformed(collision.mesh, matrix);
  const float width_m = std::max(bounds(mesh).size().x, bounds(mesh).size().z);
  const bool is_wide = !collision.is_object && width_m > kWidestWholeSiteM;

  step.begin_writing();
  OutputGroup files;
  const Splats splats = transformed(read_splats(request.inputs, reading).splats, matrix);
  const Json tiles = write_page_splats(
      splats, from_stored, {folder, ".sog", request.detail.max_splats, is_wide, scan.mode()}, log.progress(0.5f, 0.5f));
  const Paths splat_files = files.paths();
  const float cell_m = is_wide || request.detail.cell_m != kDefaultCellM ? request.detail.cell_m : width_m + 1;
  const std::string index = write_page_collision(mesh, folder, cell_m, log);
  const std::size_t chunks = files.paths().size() - splat_files.size() - 1;
  const Json scene{{"version", kSceneVersion},
                   {"name", title},
                   {"matrix", json_of(from_stored)},
                   {"spawn", collision.spawn ? json_of(transformed(*collision.spawn, matrix)) : Json()},
                   {"agent", json_of(scan.settings().collision.agent)},
                   {"splats", tiles},
                   {"collision", index},
                   {"model", Json()}};
  write_file(folder / "scene.json", dumped(scene) + "\n");
  for (const Path& file : page) write_file(folder / file.filename(), InputFile(file).bytes());
  for (const Path& file : files.paths()) refuse_to_overwrite(file, inputs);

  const std::uint64_t splat_bytes = bytes_in(splat_files, files);
  json.update({{"output", (folder / "index.html").string()},
               {"matrix", json_of(from_stored)},
               {"splat_tiles", tiles.at("tiles").size()},
               {"splat_levels", tiles.at("tiles").at(0).at("levels").size()},
               {"chunks", chunks},
               {"splat_bytes", splat_bytes},
               {"other_bytes", bytes_in(files.paths(), files) - splat_bytes}});
  files.commit();
  return {json, describe(json, folder)};
}

}  // namespace

Report run(const PublishSite& request, const Context& context) {
  return run_step("gscollide publish", with_anchor_first(request), context, publish);
}

}  // namespace groundwork::jobs
