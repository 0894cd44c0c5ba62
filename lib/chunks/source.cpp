#include "groundwork/chunks/source.h"

#include "groundwork/chunks/split.h"
#include "groundwork/containers/bytes.h"
#include "groundwork/containers/gltf.h"
#include "groundwork/containers/json.h"
#include "groundwork/containers/ply.h"
#include "groundwork/core/collision_path.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/paths.h"
#include "groundwork/core/text.h"

namespace groundwork {
namespace fs = std::filesystem;
namespace {

using Kind = CollisionSource::Kind;

// What is in `folder` with this name, or with this extension if `wanted` starts with a dot. The vendor's tools differ
// in case. Lower case comes first.
std::vector<fs::path> entries(const fs::path& folder, std::string_view wanted) {
  std::vector<fs::path> found;
  std::error_code failure;
  for (const fs::path& entry : entries_of(folder.empty() ? "." : folder, failure)) {
    const std::string name = to_lower(entry.filename().string());
    if (is_hidden(entry) || !(wanted[0] == '.' ? name.ends_with(wanted) : name == wanted)) continue;
    found.push_back(folder / entry.filename());
  }
  if (wanted[0] != '.') std::reverse(found.begin(), found.end());
  return found;
}

bool holds_splats(const InputFile& file) {
  const std::string_view bytes = file.bytes();
  if (is_ply(bytes)) {
    const PlyHeader header = read_ply_header(bytes, file.path());
    const PlyElement *vertices = header.find("vertex"), *faces = header.find("face");
    return vertices != nullptr && (faces == nullptr || faces->count == 0) &&
           (vertices->find("scale_0") != nullptr || vertices->find("packed_position") != nullptr);
  }
  if (is_gltf(bytes)) return bytes.find("KHR_gaussian_splatting") != std::string_view::npos;
  const std::string extension = extension_of(file.path()), name = to_lower(file.path().filename().string());
  return bytes.starts_with("NGSP") || extension == ".spz" || extension == ".sog" || extension == ".splat" ||
         extension == ".ksplat" || name == "meta.json" || name == "lod-meta.json";
}

CollisionSource cache_of(const fs::path& splats) {
  const fs::path cache = collision_path_for(splats);
  if (is_present(cache)) return {Kind::kMesh, {cache}, {}, {}};
  return {Kind::kUngenerated,
          {cache},
          {},
          "these splats have no valid collision: there is no " + cache.string() + "; `gscollide generate` makes it"};
}

CollisionSource look_in_scene(const fs::path& folder) {
  if (const auto lci = entries(folder, "collision.lci"); !lci.empty()) return {Kind::kLci, {lci[0]}, {}, {}};
  CollisionSource source;
  source.looked_for = {folder / "collision.lci"};
  const auto closed = entries(folder, "collision.bin");
  if (!closed.empty()) {
    source.notes.push_back(closed[0].string() +
                           ": the layout of collision.bin is not public, so it is passed over; to make collision from "
                           "the splats, run `gscollide generate`");
  }
  for (const fs::path& data : entries(folder, "data")) {
    for (const fs::path& meshes : entries(data, "mesh")) {
      if (source.files.empty()) source.files = entries(source.looked_for.emplace_back(meshes), ".ply");
    }
  }
  if (!source.files.empty()) {
    source.kind = Kind::kSceneMeshes;
    return source;
  }
  source.why_none = std::string("the scene has no valid collision: there is no collision.lci, ") +
                    (closed.empty() ? "no collision.bin" : "the layout of its collision.bin is not public") +
                    ", and no data/mesh/*.ply; `gscollide generate SCENE -o collision.lci` makes it";
  return source;
}

std::optional<std::vector<GridCell>> splat_cells_of(const JsonValue& scene) {
  const auto index = entries(scene.file().parent_path(), "index.bin");
  if (index.empty() || !scene.has("totalLevel")) return std::nullopt;
  const InputFile file(index[0]);
  const std::size_t record_bytes = 4 + 16 * scene["totalLevel"].whole(64);
  std::vector<GridCell> cells;
  for (std::size_t at = 0; at + record_bytes <= file.bytes().size(); at += record_bytes) {
    cells.push_back({load<std::uint16_t>(&file.bytes()[at]), load<std::uint16_t>(&file.bytes()[at + 2])});
  }
  std::sort(cells.begin(), cells.end());
  return cells;
}

}  // namespace

CollisionSource find_collision(const fs::path& path) {
  if (is_folder(path)) {
    CollisionSource source = look_in_scene(path);
    const bool is_sog = !entries(path, "meta.json").empty() || !entries(path, "lod-meta.json").empty();
    if (source.found() || !is_sog) return source;
    CollisionSource cache = cache_of(path);
    cache.notes = source.notes;
    cache.looked_for = source.looked_for;
    return cache;
  }
  const InputFile file(path);
  const std::string extension = extension_of(path);
  if (is_lci(file.bytes())) return {Kind::kLci, {path}, {}, {}};
  if (extension == ".lcc" || extension == ".lcc2") return look_in_scene(path.parent_path());
  if (holds_splats(file)) return cache_of(path);
  if (to_lower(path.filename().string()) == "collision.bin") {
    throw Error(ErrorKind::kBadInput, "the layout of collision.bin is not public; name the scene's folder", path);
  }
  const bool is_damaged_lci = extension == ".lci" && !is_ply(file.bytes()) && !is_gltf(file.bytes());
  return {is_damaged_lci ? Kind::kLci : Kind::kMesh, {path}, {}, {}};
}

MeshFile read_collision(const CollisionSource& source) { return read_local_collision(source, {Origin{}}); }

MeshFile read_local_collision(const CollisionSource& source, const MeshReadSettings& settings) {
  if (!source.found()) throw Error(ErrorKind::kBadInput, source.why_none);
  if (source.kind == Kind::kMesh) return read_local_mesh(source.files[0], settings);
  MeshFile all{{}, MeshFormat::kPly, Frame{}, {}, source.files};
  if (source.kind == Kind::kLci) {
    all.mesh = unpack(LciFile(source.files[0]));
  } else {
    for (const fs::path& file : source.files) append(all.mesh, read_mesh(file).mesh);
  }
  return all;
}

OpenCollision open_collision(const CollisionSource& source, float cell_m) {
  if (source.kind == Kind::kLci) return {LciFile(source.files[0]), {}};
  MeshFile file = read_collision(source);
  const Transform turn = to_z_up_metres(file.frame.value_or(Frame{}));
  const Mesh mesh = transformed(std::move(file.mesh), turn);
  const fs::path name = source.kind == Kind::kMesh ? source.files[0] : source.files[0].parent_path();
  return {LciFile(split_mesh(mesh, grid_around(mesh, cell_m)), name), turn};
}

std::optional<fs::path> find_lcc_scene(const fs::path& path) {
  for (const char* extension : {".lcc2", ".lcc"}) {
    if (!is_folder(path)) {
      if (extension_of(path) == extension) return path;
      continue;
    }
    const std::vector<fs::path> scenes = entries(path, extension);
    if (scenes.size() > 1) throw Error(ErrorKind::kBadInput, "holds several scenes; name the file of one", path);
    if (!scenes.empty()) return scenes[0];
  }
  return std::nullopt;
}

std::optional<SceneGrid> read_scene_grid(const fs::path& scene) {
  const fs::path file = find_lcc_scene(scene).value_or(scene);
  if (is_folder(file)) throw Error(ErrorKind::kBadInput, "is a folder without an .lcc", scene);
  const InputFile text(file);
  if (extension_of(file) == ".lcc2") return std::nullopt;
  const JsonValue json = JsonValue::parse(without_trailing_commas(text.bytes()), file);
  const JsonValue box = json["boundingBox"];
  ChunkGrid grid{{box["min"].vec3(), box["max"].vec3()}};
  if (grid.bounds.empty() || !is_finite(grid.bounds.size())) box.fail("min lies above max, or too far from it");
  for (const int axis : {0, 1}) {
    const JsonValue size = json[axis == 0 ? "cellLengthX" : "cellLengthY"];
    grid.cell_m[axis] = static_cast<float>(std::clamp(size.number(), 0.0, 1e30));
    if (grid.cell_m[axis] == 0 || grid.count(axis) > kMostCellsAcross) size.fail("is too small for the boundingBox");
  }
  return SceneGrid{grid, splat_cells_of(json), file};
}

}  // namespace groundwork
