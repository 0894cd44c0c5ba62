#include "generate_report.h"
#include "groundwork/build/ownership.h"
#include "groundwork/containers/gltf.h"
#include "groundwork/containers/ply.h"
#include "groundwork/jobs/chunk_report.h"
#include "groundwork/jobs/meshes.h"
#include "groundwork/jobs/steps.h"
#include "groundwork/jobs/supersplat.h"
#include "lci_output.h"
#include "scan.h"
#include "scan_file.h"
#include "sdf_output.h"
#include "site.h"
#include "voxel_output.h"

namespace groundwork::jobs {
namespace {

bool stops_before_the_mesh(const GenerateCollision& request) { return request.plan_for || request.shard; }

void validate(const GenerateCollision& request) {
  if (request.inputs.empty()) throw misuse("`inputs` is empty");
  if (is_voxel_output(request.output.path) &&
      request.output.engine.value_or(Engine::kSupersplat) != Engine::kSupersplat)
    throw misuse("only the SuperSplat viewer reads voxels; drop `engine`", request.output.path);
  if (request.plan_for.has_value() + request.shard.has_value() + request.merge > 1) {
    throw misuse("`plan_for`, `shard` and `merge` are steps of their own: give one at a time");
  }
  if (request.plan_for == 0u) throw misuse("`plan_for` must be at least 1");
  if (request.shard && (request.shard->number < 1 || request.shard->number > request.shard->count)) {
    throw misuse("`shard` must be from 1 to its count");
  }
  if (const Path& field = request.settings.field_path; !field.empty() && extension_of(field) != ".vdb") {
    throw misuse("`field_path` writes a .vdb file", field);
  }
  validate_sdf(request);
}

// A place's voxel grows with its splats, and so with the spacing of its points.
void warn_of_sparse_points(const Json& json, const CollisionSettings& settings, Log& log) {
  constexpr double kCoarsestVoxelM = 0.12;  // three of these fill half a door
  const double voxel_m = json.at("voxel_m");
  if (!json.contains("point_cloud") || json.at("kind") != "place" || settings.voxel_m || voxel_m <= kCoarsestVoxelM)
    return;
  log.warn("the points lie so far apart that the mesh has voxels of " + to_fixed(voxel_m, 2) +
           " m. That does for terrain, but doors and steps need a denser cloud");
}

// Completes the report that the output keeps.
Result result_of(Json json, const GenerateCollision& request, const Scan& scan, const Path& scene,
                 const Transform& from_scan, Log& log) {
  scan.credit(json);
  json.erase("field_hash");
  json.erase("sdf_hash");
  if (request.sdf_path.empty()) {
    json.erase("sdf_voxel_m");
  } else {
    json["sdf"] = request.sdf_path.string();
  }
  json["output"] = request.output.path.string();
  const std::optional<float> asked_m = request.settings.tolerance_m;
  if (asked_m && request.settings.max_triangles && json.at("tolerance_m").get<float>() > *asked_m + 1e-5f) {
    json["over_budget"].push_back(log.name("max_triangles") + " took a tolerance of " + json.at("tolerance_m").dump() +
                                  " m");
  }
  warn_of_moved_spawn(json, request.settings, scan.origin(), log);
  warn_of_sparse_points(json, request.settings, log);
  const std::string text = describe_report(json, log);
  if (is_voxel_output(request.output.path)) {
    json["matrix"] = json_of(to_voxels(json, scene));
    return with_supersplat_steps({json, text}, to_voxels(json, scene), scene);
  }
  if (extension_of(request.output.path) == ".lci") {
    state_origin(scan.origin(), request.output.path, json, log);
    return {json, text + describe_chunks(json, log)};
  }
  return with_placement({json, text}, from_scan, request.output, log, scene);
}

Result result_of_part(const Generated& part, const GenerateCollision& request, Log& log) {
  const auto [all, built, resumed] = part.blocks;
  Json json{{"cached", false},
            {"work_dir", request.work_folder.string()},
            {"blocks", all},
            {"blocks_built", built},
            {"blocks_resumed", resumed}};
  add_seconds(part.stages, json, log);
  const std::string done =
      request.shard ? "Made " + with_commas(built) + " and kept " + with_commas(resumed) + " of the " : "Planned ";
  return {json, done + with_commas(all) + " blocks in " + request.work_folder.string()};
}

// The field has a stamp of its own. One from before there were such is known by the report that its mesh keeps.
void claim_field(const Path& path, const std::optional<CacheStamp>& kept, bool overwrite_edited) {
  if (path.empty()) return;
  std::vector<build::Stamp> stamps;
  if (auto own = build::Stamp::read(path)) stamps.push_back(std::move(*own));
  if (auto of_mesh = kept ? build::Stamp::kept_in(path, *kept, path) : std::nullopt)
    stamps.push_back(std::move(*of_mesh));
  build::claim_by_stamp(path, overwrite_edited, stamps);
}

Generated work_on(const GenerateCollision& request, const Scan& scan, const std::string& key, Log& log) {
  const auto vouch_for_field = [&field = request.settings.field_path] {
    if (is_present(field)) build::vouch_for(field);
  };
  try {
    Generated generated =
        (stops_before_the_mesh(request) ? generate_part : generate_mesh)(request, scan.reading(), key, log);
    vouch_for_field();
    return generated;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kResource) vouch_for_field();
    // After anything else, the same work would fail again, so it is not worth resuming.
    const bool may_pass = error.kind() == ErrorKind::kResource || error.kind() == ErrorKind::kCancelled;
    if (!may_pass && !request.merge) remove_block_files(request.work_folder);
    throw error.in_file(request.inputs.front());
  }
}

Result generate_with(GenerateCollision request, const Scan& scan, Step& step, Log& log) {
  Stopwatch stopwatch;
  CollisionSettings& settings = request.settings = scan.settings().collision;
  request.level = scan.settings().level;
  MeshOutput& output = request.output;
  const std::optional<LciOutput> lci = LciOutput::of(request);
  if (lci && lci->is_beside_vendor_scene && !settings.up) settings.up = Vec3{0, 0, 1};
  const bool as_voxels = is_voxel_output(output.path), as_mesh = !lci && !as_voxels;
  if (as_mesh) output.path = mesh_output_path(output, collision_path_for(request.inputs.front()));
  if (request.work_folder.empty()) request.work_folder = output.path.string() + ".blocks";
  const Paths sources = splat_source_files(request.inputs, scan.reading());
  for (const Path& written : {output.path, settings.field_path, request.sdf_path}) {
    refuse_to_overwrite(written, sources);
    refuse_to_overwrite(written, scan.files());
  }

  // The machine's memory and the number of shards don't count. An engine's nodes are named after the file.
  step.depends_on(fingerprint(settings), request.level, request.max_memory_bytes, lci ? lci->cell_m : 0, output.engine,
                  output.engine ? output.path.filename().string() : "");
  step.depends_on(scan.placements_key());
  const Path& scene = sources.front();
  step.depends_on(as_voxels || output.engine == Engine::kSupersplat ? extension_of(scene) : "");
  if (request.sdf_voxel_m) step.depends_on(request.sdf_voxel_m);
  if (as_voxels) step.owns_outputs(output.overwrite_edited);
  const std::optional<CacheStamp> kept = as_voxels ? std::nullopt
                                         : lci     ? build::claim_stamped_lci(output.path, output.overwrite_edited)
                                                   : build::claim_mesh(output.path, output.overwrite_edited, true);
  const bool skips =
      as_voxels
          ? step.can_skip(sources, {output.path, voxel_data_path(output.path), settings.field_path, request.sdf_path})
          : step.can_skip(sources, {output.path, settings.field_path, request.sdf_path}, kept);
  step.also_reads(scan.files());
  step.looks_for(scan.looked_for());
  std::vector<StageTime> stages{{"hash", stopwatch.lap()}};
  if (skips) {
    if (!step.is_up_to_date()) return {};
    if (!request.build.check && !stops_before_the_mesh(request)) remove_block_files(request.work_folder);
    Json json = step.stored_report();
    json["cached"] = true;
    add_seconds(stages, json, log);
    return result_of(json, request, scan, scene, as_mesh ? read_mesh(output.path).from_scan : Transform{}, log);
  }
  claim_field(settings.field_path, kept, output.overwrite_edited);
  claim_field(request.sdf_path, {}, output.overwrite_edited);
  if (stops_before_the_mesh(request)) return result_of_part(work_on(request, scan, step.key(), log), request, log);

  static_cast<void>(OutputFile(output.path));  // fails now, and not after the work
  if (!request.sdf_path.empty()) static_cast<void>(OutputFile(request.sdf_path));
  const Generated collision = work_on(request, scan, step.key(), log);
  stages.insert(stages.end(), collision.stages.begin(), collision.stages.end());
  stopwatch.lap();
  Json json = report_of(collision, scan.origin());
  json["barrier"] = settings.barrier;
  json["fog"] = kFogNames[static_cast<int>(settings.fog)];
  json["ramps"] = settings.stairs == Stairs::kRamps ? Json(collision.ramps) : Json();
  if (!settings.field_path.empty()) {
    json["field_hash"] = Hasher().add_file(settings.field_path).hex();
    state_origin(scan.origin(), settings.field_path, json, log);
  }
  if (!request.sdf_path.empty()) {
    write_sdf(request, collision, json, log);
    state_origin(scan.origin(), request.sdf_path, json, log);
    stages.push_back({"sdf", stopwatch.lap()});
  }
  Transform from_scan;
  if (lci) {
    lci->write(collision.mesh, collision.frame, scan.origin(), step.key(), json);
  } else if (as_voxels) {
    step.begin_writing();
    write_voxels(output.path, collision, scene, json);
  } else {
    MeshWriteSettings writing;
    writing.frame = collision.frame;
    writing.spawn = collision.spawn;
    writing.origin = scan.origin();
    writing.stamp = CacheStamp{step.key(), json.dump()};
    from_scan = write_mesh_output(output.path, collision.mesh, writing, output, log, scene);
  }
  stages.push_back({"write", stopwatch.lap()});
  remove_block_files(request.work_folder);

  json["cached"] = false;
  const BlockCounts& blocks = collision.blocks;
  if (blocks.all > 0) json.update({{"blocks_built", blocks.built}, {"blocks_resumed", blocks.resumed}});
  add_seconds(stages, json, log);
  return result_of(json, request, scan, scene, from_scan, log);
}

Result generate(const GenerateCollision& request, Step& step, Log& log) {
  const Scan scan(request.inputs, {request.settings, request.level, request.edit_files}, request.scan, log,
                  is_voxel_output(request.output.path) ? Scan::Coordinates::kAsStored : Scan::Coordinates::kLocal);
  Result result = generate_with(request, scan, step, log);
  if (!request.build.check) step.also_reads(scan.save(log));
  return result;
}

// Meshes are passed over. A file that is neither is taken, so that it is reported.
bool is_scan(const Path& input) {
  // What trainers start from, and leave beside their splats.
  const bool is_seed =
      input.filename() == "input.ply" || input.filename() == "points3D.ply" || input.filename() == "sparse_pc.ply";
  if (is_seed ? holds_splats(input) : holds_scan(input)) return true;
  const std::string extension = extension_of(input);
  if (extension == ".obj" || extension == ".stl" || extension == ".fbx") return false;
  const InputFile file(input);
  return !is_ply(file.bytes()) && !is_gltf(file.bytes());
}

}  // namespace

Report run(const GenerateCollision& request, const Context& context) {
  constexpr std::string_view kJob = "gscollide generate";
  validate(request);
  if (!is_folder_build(request.inputs.size() == 1 ? request.inputs[0] : "", request.format,
                       {"ply", "obj", "glb", "lci"}))
    return run_step(kJob, with_anchor_first(request), context, generate);
  if (!request.settings.field_path.empty() || !request.sdf_path.empty() || !request.work_folder.empty()) {
    throw misuse("`field_path`, `sdf_path` and `work_folder` are for one scene, not a folder of them");
  }
  const std::string format = !request.format.empty() ? request.format : request.output.engine ? "glb" : "ply";
  const auto work = [&](const Path& input, const Path& output, Step& step, Log& log) {
    GenerateCollision one = request;
    one.inputs = {input};
    one.output.path = output;
    return generate(one, step, log);
  };
  return run_folder(kJob, request.build, context,
                    {request.inputs[0],
                     request.output.path,
                     is_scan,
                     [&](const Path&) { return ".collision." + format; },
                     work,
                     {".pcd", ".pts", ".xyz"}});
}

}  // namespace groundwork::jobs
