#include "web/viewed_scene.h"

#include <unistd.h>

#include "any_mesh.h"
#include "groundwork/chunks/source.h"
#include "groundwork/core/files.h"
#include "groundwork/jobs/meshes.h"
#include "groundwork/jobs/steps.h"
#include "groundwork/model/model.h"
#include "groundwork/splat/read.h"
#include "orientation.h"
#include "scan_file.h"
#include "web/page_data.h"

namespace groundwork::jobs {
namespace {

constexpr std::size_t kRoutes = 200;  // enough to find what sticks, while someone waits

bool is_mesh(const Path& path) {
  if (is_folder(path)) return false;
  const InputFile file(path);
  if (looks_like_json_object(file.bytes()) &&
      JsonValue::parse(without_trailing_commas(file.bytes()), path).has("tiles")) {
    throw Error(ErrorKind::kBadInput,
                "is a tile set or a world's list of cells, which holds no meshes. Add `-o NAME.glb` to `tileworld "
                "generate`, and view that file",
                path);
  }
  return !holds_scan(path);
}

// Beside the scan, unless that folder is read-only.
Path usual_mesh(const Path& scene, const Path& scratch) {
  Path mesh = collision_path_for(scene);
  if (access((mesh.parent_path() / ".").c_str(), W_OK) == 0) return mesh;
  return scratch / mesh.filename();
}

Context without_log(Context context) {
  context.log = {};
  return context;
}

}  // namespace

ViewedScene::ViewedScene(ViewScene request, Path folder, Log& log)
    : request_(std::move(request)),
      log_(log),
      folder_(std::move(folder)),
      mesh_(request_.mesh),
      inputs_(request_.more_scenes) {
  inputs_.insert(inputs_.begin(), request_.scene);
  has_splats_ = !is_mesh(request_.scene);
  if (!has_splats_) {
    if (inputs_.size() > 1) throw misuse("is a mesh, and `more_scenes` is for splats", request_.scene);
    return;
  }
  asked_ = settings_of(request_.frame);
  asked_.level = request_.level;
  asked_.collision.kind = request_.kind;
  asked_.cameras = request_.scan.cameras;
  const Scan scan(inputs_, asked_, request_.scan, log);
  if (!scan.origin().is_zero()) {
    log.warn("the page shows and edits the scan in single precision, which blurs one as far out as " +
             to_text(scan.origin()) + "; to walk it unblurred, run `gscollide publish`");
  }
  if (request_.scan.known_length) asked_.collision.metres_per_unit = scan.settings().collision.metres_per_unit;
  request_.scan.known_length.reset();
  if (mesh_.empty()) mesh_ = collision_path_for(request_.scene);
  if (is_present(mesh_)) {
    adopt_settings_of_mesh(scan);
  } else if (request_.mesh.empty()) {
    mesh_ = usual_mesh(request_.scene, folder_);
    if (mesh_.parent_path() == folder_)
      log.warn(
          "the scan's folder is read-only, so nothing can be saved; to keep your work, run `gscollide view` on a copy");
  }
}

// Someone who gave `generate` a unit, and then looks at the result, means that unit.
void ViewedScene::adopt_settings_of_mesh(const Scan& scan) {
  MeshFile file;
  file.files = {mesh_};
  const Json made = stored_report(file);
  const CollisionSettings& known = scan.settings().collision;
  CollisionSettings& asked = asked_.collision;
  if (!known.up && !request_.scan.given.contains("up") && made.value("up_evidence", Json()) == "given")
    asked.up = vec3_of(made.at("up"));
  if (!known.metres_per_unit && made.value("scale_evidence", Json()) == "given")
    asked.metres_per_unit = made.at("metres_per_unit").get<double>();
  if (is_present(settings_file_of(request_.scene))) return;
  asked.barrier = made.value("barrier", Json()) == true;
  for (const Fog fog : {Fog::kFlatten, Fog::kKeep}) {
    if (made.value("fog", Json()) == kFogNames[static_cast<int>(fog)]) asked.fog = fog;
  }
  if (made.value("ramps", Json()).is_number()) asked.stairs = Stairs::kRamps;
}

Json ViewedScene::overrides() const {
  return chosen_settings(asked_, request_.scan.given, settings_file_of(request_.scene));
}

void ViewedScene::drop_overrides() {
  asked_ = {};
  request_.scan = {};
}

GenerateCollision ViewedScene::generation() const {
  GenerateCollision generate;
  generate.inputs = inputs_;
  generate.level = asked_.level;
  generate.settings = asked_.collision;
  generate.scan = request_.scan;
  generate.output.path = mesh_;
  return generate;
}

bool ViewedScene::is_stale(const Context& context) const {
  if (!has_splats_ || extension_of(mesh_) == ".glb" || inspect_mesh_output(mesh_).origin != MeshOrigin::kCache)
    return false;
  GenerateCollision generate = generation();
  generate.build.check = true;
  return !run(generate, without_log(context)).is_up_to_date;
}

void ViewedScene::generate(const Context& context) {
  GenerateCollision generate = generation();
  // Someone else's mesh stays as it is, and so does an engine's, whose node names would be lost.
  const bool is_kept = inspect_mesh_output(mesh_).origin != MeshOrigin::kCache || extension_of(mesh_) == ".glb";
  if (is_present(mesh_) && is_kept) generate.output.path = usual_mesh(request_.scene, folder_);
  const std::string text = run(generate, context).text;
  log_.info(text.substr(0, text.find('\n')));
  mesh_ = generate.output.path;
}

ViewedScene::Loaded ViewedScene::load_scan(Log& log) {
  const Context quiet = without_log(log.context());
  Log unheard(quiet);
  const Scan scan(inputs_, asked_, request_.scan, unheard, Scan::Coordinates::kAsStored);
  Loaded loaded{read_collision(find_collision(mesh_)), {}, scan.settings().collision.agent};
  MeshFile& file = loaded.file;
  Json& told = loaded.orientation = stored_report(file);
  if (!told.contains("up_sure")) {
    const DescribeScene describe{inputs_,
                                 asked_.level,
                                 {asked_.collision.up, asked_.collision.metres_per_unit},
                                 asked_.collision.kind,
                                 request_.scan};
    told = Json::parse(run(describe, log.context()).json);
  }
  const Frame frame{vec3_of(told.at("up")),
                    told.value("working_metres_per_unit", told.at("metres_per_unit").get<double>())};
  if (is_from_unknown_frame(file))
    file.from_scan =
        to_y_up_metres({scan.settings().collision.up.value_or(nearest_axis(frame.up)), frame.metres_per_unit});
  file.mesh = transformed(std::move(file.mesh), file.from_scan.inverse());
  if (file.spawn) file.spawn = transformed(*file.spawn, file.from_scan.inverse());
  file.frame = frame;
  if (splats_.is_null()) {
    report_progress(log.progress(), "reading the splats", 0);
    splats_ = write_page_splats(read_splats(inputs_, scan.reading(SplatDetail::kHarmonics)).splats, {},
                                {folder_, ".spz", request_.detail.max_splats, false, scan.mode()}, log.progress());
  }
  return loaded;
}

ViewedScene::Loaded ViewedScene::load_mesh(Log& log) {
  const std::string extension = extension_of(request_.scene);
  const bool is_model_only = extension == ".fbx";
  Loaded loaded;
  MeshFile& file = loaded.file;
  file =
      is_model_only ? read_any_mesh(request_.scene, {Origin{}}, log) : read_collision(find_collision(request_.scene));
  // One that has our header is collision, with nothing more to draw.
  if (is_model_only || (extension != ".lci" && inspect_mesh_output(request_.scene).origin == MeshOrigin::kForeign)) {
    const Model model(request_.scene);
    for (const std::string& warning : model.warnings()) log.warn(warning);
    write_file(folder_ / "model.glb", model.to_glb(model.geometry()));
    model_ = "model.glb";
  }
  if (!request_.frame.metres_per_unit) file.frame = working_frame(file, log);
  file.frame = frame_or_guess(file, request_.frame, log);
  if (!mesh_.empty()) {
    // It may have another frame, as a tile world's Z-up collision has beside its Y-up .glb.
    MeshFile other = read_collision(find_collision(mesh_));
    const Transform to_scene =
        other.frame ? to_y_up_metres(*file.frame).inverse() * to_y_up_metres(*other.frame) : Transform{};
    file.mesh = transformed(std::move(other.mesh), to_scene);
    file.spawn = other.spawn ? std::optional(transformed(*other.spawn, to_scene)) : std::nullopt;
  }
  loaded.orientation = {{"up", json_of(file.frame->up)}, {"metres_per_unit", file.frame->metres_per_unit}};
  return loaded;
}

Json ViewedScene::load(bool anew, const Context& context) {
  if (has_splats_ && (anew || !is_present(mesh_))) generate(context);
  Log log(context);
  Loaded loaded = has_splats_ ? load_scan(log) : load_mesh(log);
  MeshFile& file = loaded.file;
  const Frame frame = file.frame.value_or(Frame{});
  const Transform matrix = to_y_up_metres(frame);
  // The page may still be fetching the last build, but not the one before that.
  std::error_code ignored;
  std::filesystem::remove_all(folder_ / ("build-" + std::to_string(builds_ - 1)), ignored);
  ++builds_;
  agent_ = loaded.agent;
  const std::string prefix = build_folder().filename().string() + "/";
  const std::string index = naming(request_.scene, [&] {
    return write_page_collision(transformed(file.mesh, matrix), build_folder(), request_.detail.cell_m, log);
  });
  MeshWriteSettings writing;
  writing.frame = frame;
  writing.spawn = file.spawn;
  write_mesh(build_folder() / "whole.ply", file.mesh, writing);
  if (!file.spawn && loaded.orientation.value("kind", Json()) != "object") {
    if (const Json start = walk(context, 0).at("start"); !start.is_null()) {
      const Vec3 position = vec3_of(start), inward = bounds(file.mesh).centre() - position;
      const Vec3 heading = normalized(inward - frame.up * dot(inward, frame.up));
      file.spawn = {position, heading == Vec3{} ? perpendicular(frame.up) : heading};
    }
  }
  return {{"version", kSceneVersion},
          {"name", name_of_scene(request_.scene)},
          {"matrix", json_of(matrix)},
          {"spawn", file.spawn ? json_of(transformed(*file.spawn, matrix)) : Json()},
          {"agent", json_of(agent_)},
          {"splats", splats_},
          {"collision", prefix + index},
          {"model", model_},
          {"triangles", file.mesh.triangles.size()},
          {"up_sure", loaded.orientation.value("up_sure", true)},
          {"scale_sure", loaded.orientation.value("scale_sure", true)}};
}

Json ViewedScene::walk(const Context& context, std::size_t routes) const {
  WalkMesh request;
  request.mesh = build_folder() / "whole.ply";
  request.navmesh = build_folder() / "navmesh.glb";
  request.agent = agent_;
  request.route_count = routes;
  Json report = Json::parse(run(request, without_log(context)).json);
  report["navmesh"] = request.navmesh.lexically_relative(folder_).string();
  return report;
}

Json ViewedScene::walk(const Context& context) const { return walk(context, kRoutes); }

Json ViewedScene::check(const Context& context) const {
  CheckCollision request;
  request.scene = request_.scene;
  request.more_scenes = request_.more_scenes;
  request.level = asked_.level;
  request.mesh = mesh_;
  request.survey = static_cast<const SurveySettings&>(asked_.collision);
  request.scan = request_.scan;
  return Json::parse(run(request, without_log(context)).json);
}

}  // namespace groundwork::jobs
