#include "groundwork/collide/generate.h"

#include "commands.h"
#include "common/agent_flags.h"
#include "common/box_flag.h"
#include "common/chunk_report.h"
#include "common/edit_flags.h"
#include "common/folder_build.h"
#include "common/frame_flags.h"
#include "common/json_values.h"
#include "common/mesh_output.h"
#include "generate_blocks.h"
#include "generate_report.h"
#include "groundwork/containers/gltf.h"
#include "groundwork/containers/ply.h"
#include "groundwork/core/files.h"
#include "groundwork/core/hash.h"
#include "groundwork/splat/read.h"
#include "lci_output.h"
#include "orientation.h"

namespace groundwork::cli {
namespace {
namespace fs = std::filesystem;

struct Options {
  std::vector<fs::path> inputs;
  SplatReadSettings reading{SplatDetail::kBaseColour};  // helps to tell floor from ceiling
  CollisionSettings settings;
  FrameFlags frame;
  EditFlags edits;
  MeshOutputFlags output;
  std::optional<float> cell_m;
  BlockFlags blocks;
  BuildFlags build;
  std::string folder_format;
};

// Content and settings, but no folders or dates, so that it survives a checkout.
std::string cache_key(const std::vector<fs::path>& sources, const fs::path& output, const CollisionSettings& settings,
                      const Options& options) {
  Hasher hasher;
  if (options.output.engine) hasher.add(output.filename().string());  // the nodes are named after it
  for (const fs::path& source : sources) hasher.add_file(source);
  const int engine = options.output.engine ? static_cast<int>(*options.output.engine) : -1;
  return hasher.add(fingerprint(settings) + options.blocks.fingerprint())
      .add(std::to_string(options.reading.level))
      .add(std::to_string(engine))
      .hex();
}

std::string hash_of(const fs::path& path) { return Hasher().add_file(path).hex(); }

// The report that an earlier run left in its output, if that run made all that is asked for now.
std::optional<Json> cached_report(const std::optional<CacheStamp>& stamp, const std::string& key,
                                  const fs::path& field) {
  if (!stamp || stamp->key != key) return std::nullopt;
  Json report = Json::parse(stamp->note, nullptr, false);
  if (!report.is_object()) return std::nullopt;
  if (!field.empty() && (!fs::is_regular_file(field) || report.value("field_hash", "") != hash_of(field)))
    return std::nullopt;
  return report;
}

void refuse_clashes(const fs::path& mesh, const fs::path& field, std::vector<fs::path> inputs, const Edits& edits) {
  inputs.insert(inputs.end(), edits.files.begin(), edits.files.end());
  refuse_to_overwrite(mesh, inputs);
  if (field.empty()) return;
  if (to_lower(field.extension().string()) != ".vdb")
    throw Error(ErrorKind::kUsage, "--save-field writes a .vdb file", field);
  refuse_to_overwrite(field, inputs);
}

// Completes the report that the output keeps.
Report report_on(Json json, const fs::path& path, const Transform& from_scan, bool is_lci, const Options& options,
                 Console& console) {
  json.erase("field_hash");
  json["output"] = path.string();
  const std::optional<float> asked_m = options.settings.tolerance_m;
  if (asked_m && options.settings.max_triangles && json.at("tolerance_m").get<float>() > *asked_m + 1e-5f) {
    json["over_budget"].push_back("--max-triangles took a tolerance of " + json.at("tolerance_m").dump() + " m");
  }
  warn_of_doubts(json, console);
  warn_of_precision(json, console);
  std::string text = describe_report(json);
  if (is_lci) {
    text += describe_chunks(json, console);
  } else {
    report_placement(from_scan, options.output, json, text);
  }
  return {json, text};
}

Report generate(const Options& options, BuildStep& step, Console& console) {
  Stopwatch stopwatch;
  CollisionSettings settings = options.settings;
  settings.up = options.frame.up;
  settings.metres_per_unit = options.frame.metres_per_unit;
  settings.edits = load_edits(options.edits);
  const std::optional<LciOutput> lci = LciOutput::if_named(options.output, options.inputs.front(), options.cell_m);
  if (lci && lci->is_beside_vendor_scene() && !settings.up) settings.up = Vec3{0, 0, 1};
  const fs::path path =
      lci ? options.output.path : mesh_output_path(options.output, collision_path_for(options.inputs.front()));
  const std::vector<fs::path> sources = splat_source_files(options.inputs, options.reading);
  refuse_clashes(path, settings.field_path, sources, settings.edits);
  const std::optional<CacheStamp> stamp = lci ? lci->claim() : claim_mesh_output(path, options.output, true);
  const std::string key = cache_key(sources, path, settings, options) + (lci ? lci->fingerprint() : "");
  std::optional<Json> report = console.flags().force ? std::nullopt : cached_report(stamp, key, settings.field_path);
  std::vector<StageTime> stages{{"hash", stopwatch.lap()}};
  std::optional<Report> cached;
  if (report) {
    (*report)["cached"] = true;
    add_seconds(stages, *report, console);
    cached = report_on(*report, path, lci ? Transform{} : read_mesh(path).from_scan, lci.has_value(), options, console);
  }
  step.also_reads(sources);
  const bool skips = step.can_skip(settings.edits.files, {path, settings.field_path}, cached);
  if (options.build.check) return step.skipped();

  const Generator generator(options.inputs, options.reading, settings, options.blocks, path, key, console);
  if (skips) {
    if (!options.blocks.stops_before_the_mesh()) generator.remove_work();
    return step.skipped();
  }
  if (options.blocks.stops_before_the_mesh()) return generator.do_part();

  // Fails now, and not after the work, if the output can't be written.
  static_cast<void>(OutputFile(path));
  const Generated collision = generator.generate();
  stages.insert(stages.end(), collision.stages.begin(), collision.stages.end());
  stopwatch.lap();
  Json json = report_of(collision, collision.blocks.all);
  if (!settings.field_path.empty()) json["field_hash"] = hash_of(settings.field_path);
  Transform from_scan;
  if (lci) {
    lci->write(collision.mesh, collision.frame, key, json);
  } else {
    MeshWriteSettings writing;
    writing.frame = collision.frame;
    writing.stamp = CacheStamp{key, json.dump()};
    from_scan = write_mesh_output(path, collision.mesh, writing, options.output, console);
  }
  stages.push_back({"write", stopwatch.lap()});
  generator.remove_work();

  json["cached"] = false;
  const BlockCounts& blocks = collision.blocks;
  if (blocks.all > 0) json.update({{"blocks_built", blocks.built}, {"blocks_resumed", blocks.resumed}});
  add_seconds(stages, json, console);
  return report_on(json, path, from_scan, lci.has_value(), options, console);
}

// Meshes are passed over. A file that is neither is taken, so that it is reported.
bool is_scan(const fs::path& input) {
  if (holds_splats(input)) return true;
  const std::string extension = to_lower(input.extension().string());
  if (extension == ".obj" || extension == ".stl" || extension == ".fbx") return false;
  const InputFile file(input);
  return !is_ply(file.bytes()) && !is_gltf(file.bytes());
}

ExitCode run(const Options& options, Console& console) {
  if (options.inputs.size() > 1 || !is_folder_of_inputs(options.inputs.front())) {
    if (!options.folder_format.empty())
      throw Error(ErrorKind::kUsage, "--format is for a folder of scenes; -o names one file");
    return run_step(options.build, console, [&](BuildStep& step) { return generate(options, step, console); });
  }
  if (!options.settings.field_path.empty() || !options.blocks.work_folder.empty()) {
    throw Error(ErrorKind::kUsage, "--save-field and --work-dir are for one scene, not a folder of them");
  }
  const std::string format = !options.folder_format.empty() ? options.folder_format
                             : options.output.engine        ? "glb"
                                                            : "ply";
  const auto work = [&](const fs::path& input, const fs::path& output, BuildStep& step) {
    Options one = options;
    one.inputs = {input};
    one.output.path = output;
    return generate(one, step, console);
  };
  return run_folder({options.inputs.front(), options.output.path, is_scan,
                     [&](const fs::path&) { return ".collision." + format; }, work},
                    options.build, console);
}

}  // namespace

void add_generate(Program& program) {
  Command& command = program.add(
      "generate", "Make a collision mesh for a splat scene",
      {"gscollide generate Flat.sog", "gscollide generate yard.spz --metres-per-unit 3.5 --engine godot",
       "gscollide generate site.ply --barrier --max-triangles 100000 -o site.obj --json",
       "gscollide generate Site/Site.lcc -o Site/collision.lci", "gscollide generate District.ply --max-memory 3G"});
  auto& options = command.options<Options>();
  CollisionSettings& settings = options.settings;
  command.positionals("SCENE", options.inputs,
                      "Splat files or scene folders, read as one scene; or a folder of scenes");
  add_mesh_output_flags(command, options.output, "<Name>.collision.ply; an .lci is split into chunks");
  command.number("--cell", "M", options.cell_m, kCellRangeM, "For an .lci, the cell size (default: an .lcc's, or 30)");
  add_frame_flags(command, options.frame);
  command.number("--level", "N", options.reading.level, {0, 63}, "Level of detail to read; 0 is the finest");
  command.number("--voxel", "M", settings.voxel_m, {1e-5, 100},
                 "Voxel size (default: 0.05 to 0.08, by the splats' size)");
  command.number("--tolerance", "M", settings.tolerance_m, {0, 100},
                 "How far simplification may stray near floors (default: a quarter voxel)");
  command.number("--max-triangles", "N", settings.max_triangles, {1, 4e9}, "A hard cap on the triangles");
  command.number("--min-opacity", "A", settings.min_opacity, {0, 1}, "Ignore fainter splats");
  command.option("--bounds", "X0,Y0,Z0,X1,Y1,Z1",
                 "Work within this box, in the file's coordinates (default: around the detail)",
                 [&settings](const std::string& text) {
                   settings.bounds = box_of(text);
                   // Unlike a check's, this box cuts the mesh, so a slip in it is worth stopping for.
                   const std::vector<double> ends = numbers_of(text, 6);
                   if (ends[0] > ends[3] || ends[1] > ends[4] || ends[2] > ends[5])
                     throw Error(ErrorKind::kUsage, "give the lowest corner, then the highest");
                 });
  command.option("--start", "X,Y,Z", "Keep only what is seen from the floor that can be walked to from here",
                 [&settings](const std::string& text) { settings.start = point_of(text); });
  command.flag("--keep-all", settings.keep_all, "Keep surfaces that can't be seen from any floor too");
  command.flag("--barrier", settings.barrier, "Fence the edges where the floor ends");
  add_agent_flags(command, settings.agent);
  add_edit_flags(command, options.edits);
  command.path("--save-field", settings.field_path, "Also write the density field, as OpenVDB");
  add_block_flags(command, options.blocks);
  add_format_flag(command, options.folder_format, {"ply", "obj", "glb", "lci"});
  add_build_flags(command, options.build);
  command.on_run([&options](Console& console) { return run(options, console); });
}

}  // namespace groundwork::cli
