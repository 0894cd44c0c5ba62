#include "packer.h"

#include "common/chunk_report.h"
#include "common/threads.h"
#include "groundwork/core/files.h"
#include "input.h"

namespace groundwork::cli {
namespace fs = std::filesystem;

void add_pack_flags(Command& command, PackFlags& flags, const std::string& default_output) {
  command.path("-o,--output", flags.output, "The .lci to write (default " + default_output + ")");
  command.number("--cell", "M", flags.cell_m, kCellRangeM, "The cell size (default: that of an .lci input, or 30)");
  command.number("--max-chunk-triangles", "N", flags.most_chunk_triangles, {1, 4e9},
                 "Pick a cell size, up to --cell, at which no chunk has more triangles");
  command.path("--align", flags.align, "Take the grid from this .lcc, as the vendor's reader requires");
  add_frame_flags(command, flags.frame);
  command.flag("--overwrite-edited", flags.overwrite_edited, "Replace an output that is not ours");
  add_build_flags(command, flags.build);
}

Packer::Packer(const PackFlags& flags, const fs::path& default_output, BuildStep& step, Console& console)
    : flags_(flags), step_(step), console_(console), output_(flags.output.empty() ? default_output : flags.output) {
  const std::string extension = to_lower(output_.extension().string());
  if (extension == ".ply" || extension == ".obj" || extension == ".glb" || extension == ".gltf") {
    throw Error(ErrorKind::kUsage, "this command writes an .lci; `unpack` writes a mesh", output_);
  }
  if (flags.align.empty()) return;
  if (flags.cell_m || flags.most_chunk_triangles) {
    throw Error(ErrorKind::kUsage,
                "--align takes the scene's cell size, so --cell and --max-chunk-triangles can't apply");
  }
  scene_ = read_scene_grid(flags.align);
  if (!scene_) throw Error(ErrorKind::kBadInput, "an .lcc2 has no grid to align with", flags.align);
  refuse_to_overwrite(output_, {scene_->file});
}

bool Packer::can_skip(const Paths& inputs) {
  Paths files;
  for (const fs::path& input : inputs) {
    refuse_to_overwrite(output_, {input});
    const CollisionSource& source = sources_.emplace_back(locate(input, console_));
    files.insert(files.end(), source.files.begin(), source.files.end());
  }
  if (scene_) files.push_back(scene_->file);
  return step_.can_skip(files, {output_});
}

PackInput Packer::read(std::size_t input) {
  const CollisionSource& source = sources_.at(input);
  MeshFile file = read_collision(source);
  refuse_to_overwrite(output_, file.files);
  step_.also_reads(file.files);
  if (first_input_.empty()) first_input_ = source.files[0];
  input_triangles_ += file.mesh.triangles.size();

  if (scene_ && !file.frame) file.frame = Frame{};
  const Frame frame = frame_or_guess(file, flags_.frame, console_);
  const Transform matrix = matrix_for(file, frame);
  if (source.kind == CollisionSource::Kind::kLci && !inherited_ && matrix == Transform{}) {
    inherited_ = LciFile(source.files[0]).grid();
  }
  return {std::move(file.mesh), frame.metres_per_unit, matrix};
}

// A mesh that was made from the scene records the up that was estimated, which is a little off. Levelling it would
// turn it away from the splats, so it goes back to the scan's own coordinates.
Transform Packer::matrix_for(const MeshFile& file, const Frame& frame) const {
  constexpr float kNearlyUpCosine = 0.9f;
  if (scene_ && !flags_.frame.up && file.from_scan.determinant() != 0) {
    const Transform to_scan = file.from_scan.inverse();
    const Transform scale = to_z_up_metres({{0, 0, 1}, file.from_scan == Transform{} ? frame.metres_per_unit : 1});
    if (normalized(to_scan.vector(frame.up)).z > kNearlyUpCosine) return scale * to_scan;
  }
  return to_z_up_metres(frame);
}

ChunkGrid Packer::grid_for(const Mesh& mesh) const {
  if (scene_) return scene_->grid;
  if (flags_.most_chunk_triangles) {
    return grid_for_budget(mesh, *flags_.most_chunk_triangles, flags_.cell_m.value_or(kInfinity), on_all_threads);
  }
  if (flags_.cell_m || !inherited_) return grid_around(mesh, flags_.cell_m.value_or(kDefaultCellM));
  const ChunkGrid grown = grown_to_hold(*inherited_, mesh);
  if (grown != *inherited_) {
    console_.info("The bounds grew to hold the mesh; to go beside an .lcc, the file needs --align");
  }
  return grown;
}

void Packer::claim_output() const {
  std::error_code ignored;
  const bool holds_something = fs::is_regular_file(output_, ignored) && fs::file_size(output_, ignored) > 0;
  if (!holds_something || flags_.overwrite_edited || is_own_lci(output_)) return;
  throw Error(ErrorKind::kCheckFailed,
              "was not written by Groundwork, or has been edited since, so it is kept; --overwrite-edited replaces it, "
              "and -o writes elsewhere",
              output_);
}

Report Packer::write(const Mesh& mesh, const Transform& matrix, const Json& more, const std::string& more_text) {
  claim_output();
  if (const Box box = bounds(mesh); !box.empty() && !is_finite(box.size())) {
    throw Error(ErrorKind::kBadInput, "its coordinates are too large", first_input_);
  }
  SplitMesh split;
  try {
    split = split_mesh(mesh, grid_for(mesh), on_all_threads);
  } catch (const Error& error) {
    throw Error(error.kind(), error.cause(), first_input_);
  }
  if (split.chunks.empty() && split.outside_m2 > 0) {
    throw Error(ErrorKind::kCheckFailed, "all of it lies outside the scene's bounds; check --up and the unit",
                first_input_);
  }
  if (split.chunks.empty()) throw Error(ErrorKind::kBadInput, "has no triangles with an area", first_input_);
  step_.begin_writing();
  write_lci(output_, split);

  Json json{{"output", output_.string()}, {"input_triangles", input_triangles_}};
  json.update(report_of(split, scene_, matrix));
  json.update(more);
  return {json, "Wrote " + output_.string() + ": " + with_commas(json.at("triangles")) + " triangles, from " +
                    with_commas(input_triangles_) + describe_chunks(json, console_) + more_text};
}

}  // namespace groundwork::cli
