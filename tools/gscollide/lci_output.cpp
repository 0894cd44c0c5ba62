#include "lci_output.h"

#include "common/chunk_report.h"
#include "common/threads.h"
#include "groundwork/core/files.h"
#include "groundwork/core/hash.h"

namespace groundwork::cli {
namespace fs = std::filesystem;
namespace {

constexpr int kStampVersion = 1;

std::string content_hash(const fs::path& path) { return Hasher().add(InputFile(path).bytes()).hex(); }

// Null if it is missing, damaged or of another version.
Json read_stamp(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return {};
  constexpr int kDeepest = 8;  // dumping the report recurses
  const auto is_shallow = [](int depth, Json::parse_event_t, Json&) { return depth < kDeepest; };
  Json stamp = Json::parse(InputFile(path).bytes(), is_shallow, false);
  const bool is_sound = stamp.is_object() && stamp["version"] == kStampVersion && stamp["key"].is_string();
  return is_sound ? stamp : Json();
}

std::string seal_of(const Json& report) { return Hasher().add(report.dump()).hex(); }

}  // namespace

std::optional<LciOutput> LciOutput::if_named(const MeshOutputFlags& flags, const fs::path& scene,
                                             std::optional<float> cell_m) {
  if (to_lower(flags.path.extension().string()) != ".lci") {
    if (cell_m) throw Error(ErrorKind::kUsage, "--cell needs an output that ends in .lci");
    return std::nullopt;
  }
  if (flags.engine) throw Error(ErrorKind::kUsage, "--engine writes a .glb, not an .lci", flags.path);
  LciOutput output;
  output.flags_ = flags;
  output.cell_m_ = cell_m.value_or(kDefaultCellM);
  if (const auto description = find_lcc_scene(scene)) {
    output.is_vendor_scene_ = true;
    output.scene_grid_ = read_scene_grid(*description);
  }
  if (output.scene_grid_ && cell_m) throw Error(ErrorKind::kUsage, "sets the cell size itself; drop --cell", scene);
  return output;
}

std::string LciOutput::fingerprint() const { return "-lci-" + to_text(cell_m_); }

fs::path LciOutput::stamp_path() const { return fs::path(flags_.path) += ".groundwork.json"; }

std::optional<CacheStamp> LciOutput::claim() const {
  // What is not a regular file is left for the write to refuse.
  std::error_code ignored;
  if (!fs::is_regular_file(flags_.path, ignored) || fs::file_size(flags_.path, ignored) == 0) return std::nullopt;
  Json stamp = read_stamp(stamp_path());
  if (!stamp.is_null() && stamp["lci_hash"] == content_hash(flags_.path)) {
    if (stamp["report_hash"] != seal_of(stamp["report"])) return std::nullopt;
    return CacheStamp{stamp["key"], stamp["report"].dump()};
  }
  if (flags_.overwrite_edited) return std::nullopt;
  const std::string reason = stamp.is_null() ? "was not written by `generate`, or has lost its .groundwork.json"
                                             : "has been edited since it was written";
  throw Error(ErrorKind::kCheckFailed,
              reason + ", so it is kept; --overwrite-edited replaces it, and -o writes elsewhere", flags_.path);
}

void LciOutput::write(const Mesh& mesh, const Frame& frame, const std::string& key, Json& report) const {
  const Transform matrix = is_vendor_scene_ ? Transform{} : to_z_up_metres(frame);
  const Mesh upright = transformed(mesh, matrix);
  const SplitMesh split =
      split_mesh(upright, scene_grid_ ? scene_grid_->grid : grid_around(upright, cell_m_), on_all_threads);
  if (scene_grid_ && split.chunks.empty()) {
    throw Error(ErrorKind::kCheckFailed, "all of the collision lies outside its boundingBox", scene_grid_->file);
  }
  report["mesh_triangles"] = mesh.triangles.size();
  report.update(report_of(split, scene_grid_, matrix));
  OutputGroup files;
  write_lci(flags_.path, split);
  const Json contents{{"version", kStampVersion},
                      {"lci_hash", content_hash(files.readable(flags_.path))},
                      {"key", key},
                      {"report_hash", seal_of(report)},
                      {"report", report}};
  write_file(stamp_path(), contents.dump(2) + "\n");
  files.commit();
}

}  // namespace groundwork::cli
