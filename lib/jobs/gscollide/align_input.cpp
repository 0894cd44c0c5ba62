#include "align_input.h"

#include "any_mesh.h"
#include "groundwork/containers/glb_writer.h"
#include "groundwork/jobs/meshes.h"
#include "groundwork/splat/write.h"

namespace groundwork::jobs {
namespace {

// Each scene gets one new root, so that nodes, materials, skins and animations stay as they are.
std::string glb_under(const Transform& matrix, const Model& model) {
  const std::string bytes = model.to_glb(model.geometry());
  GltfFile gltf(bytes, model.files().front());
  GlbWriter writer(GltfJson::parse(gltf.json().text()), view_bytes_of(gltf));
  GltfJson columns;
  for (int i = 0; i < 16; ++i) columns.push_back(i % 4 < 3 ? matrix.rows[i % 4][i / 4] : i == 15 ? 1 : 0);
  GltfJson& document = writer.document();
  if (!document.contains("scenes") || document["scenes"].empty()) {
    std::set<std::size_t> roots;
    for (std::size_t i = 0; i < document["nodes"].size(); ++i) roots.insert(i);
    for (const JsonValue& node : gltf.json().items_of("nodes")) {
      for (const JsonValue& child : node.items_of("children")) roots.erase(child.whole());
    }
    writer.append("scenes", {{"nodes", roots}});
  }
  std::map<GltfJson, std::size_t> root_over;  // scenes may list the same nodes, and a node has only one parent
  for (GltfJson& scene : document["scenes"]) {
    if (!scene.contains("nodes")) continue;
    const auto [root, is_new] = root_over.emplace(scene["nodes"], document["nodes"].size());
    if (is_new) writer.append("nodes", {{"name", "aligned"}, {"matrix", columns}, {"children", scene["nodes"]}});
    scene["nodes"] = {root->second};
  }
  return writer.finish();
}

// The origin that suits the points in their new place, and the map to there from their local coordinates.
std::pair<Origin, Transform> new_place(const std::vector<Vec3>& points, Origin origin, const Transform& matrix) {
  const Origin moved =
      origin_for(points.size(), [&](std::size_t i) { return transformed(origin.stored(points[i]), matrix); });
  return {moved, translation_by(-moved) * matrix * translation_by(origin)};
}

void write_placed_mesh(const Path& output, MeshFile file, const Transform& matrix, const std::optional<Frame>& frame,
                       Log& log) {
  const Path& input = file.files.front();
  const bool is_glb = mesh_format_to_write(output) == MeshFormat::kGltf;
  const bool is_ours = inspect_mesh_output(input).origin != MeshOrigin::kForeign;
  if (is_glb && !is_ours) {
    const Model model(input);
    for (const std::string& warning : model.warnings()) log.warn(warning);
    return write_file(output, glb_under(matrix, model));
  }
  if (!is_ours) log.info(output.string() + " gets only the triangles; a .glb would keep colours and materials");
  const auto [origin, to_local] = new_place(file.mesh.vertices, file.origin, matrix);
  MeshWriteSettings writing;
  writing.frame = is_glb ? Frame{{0, 1, 0}} : frame;  // a .glb would be turned from any other
  writing.origin = origin;
  if (file.spawn) writing.spawn = transformed(*file.spawn, to_local);
  write_mesh(output, transformed(std::move(file.mesh), to_local), writing);
}

}  // namespace

AlignInput::AlignInput(Path path, const FrameChoice& choice, bool use_settings, Log& log)
    : path_(std::move(path)), choice_(choice), files_{path_} {
  if (!is_folder(path_) && !holds_scan(path_)) return;
  ScanOptions options;
  options.use_settings = use_settings;
  scan_.emplace(Paths{path_}, settings_of(choice), options, log);
  files_ = splat_source_files({path_}, scan_->reading(SplatDetail::kHarmonics));
  content_ = PointCloud();
  if (is_folder(path_) || holds_splats(path_)) content_ = Splats();
}

std::string AlignInput::settings_key() const {
  if (!scan_) return (choice_.up ? json_of(*choice_.up) : Json()).dump() + json_of(choice_.metres_per_unit).dump();
  return fingerprint(scan_->settings().collision) + std::to_string(scan_->settings().level);
}

void AlignInput::read(bool to_write, Log& log) {
  const auto surface_of = [&](const auto& content) {
    return naming(path_, [&] { return align::surface_of(content); });
  };
  if (!scan_) {
    const MeshFile& file = content_.emplace<MeshFile>(read_any_mesh(path_, {{}, choice_.metres_per_unit}, log));
    files_ = file.files;
    origin_ = file.origin;
    surface_ = surface_of(file.mesh);
    frame_ = jobs::known_frame(file, choice_);
    if (frame_) surface_.up = frame_->up;
    metres_per_unit_ = choice_.metres_per_unit.value_or(file.frame.value_or(Frame{}).metres_per_unit);
  } else {
    const CollisionSettings& known = scan_->settings().collision;
    origin_ = scan_->origin();
    metres_per_unit_ = known.metres_per_unit.value_or(1);
    if (known.up) frame_ = Frame{normalized(*known.up), metres_per_unit_};
    if (auto* cloud = std::get_if<PointCloud>(&content_)) {
      surface_ = surface_of(*cloud = read_point_cloud(path_, origin_));
      if (frame_) surface_.up = frame_->up;
    } else {
      SplatScene scene =
          read_splats({path_}, scan_->reading(to_write ? SplatDetail::kHarmonics : SplatDetail::kBaseColour));
      if (to_write && scene.skipped > 0)
        log.warn("left out " + with_commas(scene.skipped) + " splats with a NaN or infinite value, or no rotation");
      surface_ = surface_of(scene.splats);
      const Orientation found = naming(path_, [&] { return orient_scene(scene.splats, known); });
      surface_.up = found.frame.up;
      if (found.up_is_sure) frame_ = found.frame;
      content_ = std::move(scene.splats);
    }
  }
  if (!to_write) content_ = {};
}

void AlignInput::require_writable_as(const Path& output) const {
  const std::string extension = extension_of(output);
  const auto require = [&](const char* what, const std::vector<std::string>& extensions) {
    if (std::ranges::count(extensions, extension) == 0)
      throw misuse(path_.string() + " is " + what + ", so `output` must be one of " + list_of(extensions), output);
  };
  if (std::holds_alternative<Splats>(content_)) return require("splats", {".ply", ".spz", ".sog"});
  if (scan_) return require("a point cloud", {".ply", ".pcd", ".xyz", ".pts"});
  require("a mesh", {".ply", ".obj", ".glb"});
}

void AlignInput::write(const Path& output, const Transform& matrix, const std::optional<Frame>& frame, Json& report,
                       Log& log) {
  std::vector<std::string> losses;
  if (auto* splats = std::get_if<Splats>(&content_)) {
    const auto [origin, to_local] = new_place(splats->means, origin_, matrix);
    SplatWriteSettings writing;
    writing.mode = scan_->mode();
    writing.origin = origin;
    losses = write_splats(output, transformed(std::move(*splats), to_local), writing);
    state_origin(origin, output, report, log);
  } else if (auto* cloud = std::get_if<PointCloud>(&content_)) {
    losses = write_point_cloud(output, transformed(std::move(*cloud), matrix));
  } else {
    write_placed_mesh(output, std::get<MeshFile>(std::move(content_)), matrix, frame, log);
  }
  for (const std::string& loss : losses) log.warn(output.string() + ": " + loss);
}

}  // namespace groundwork::jobs
