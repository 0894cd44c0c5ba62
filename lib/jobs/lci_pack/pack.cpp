#include "groundwork/build/ownership.h"
#include "groundwork/jobs/chunk_report.h"
#include "groundwork/jobs/lci_pack.h"
#include "groundwork/jobs/meshes.h"
#include "groundwork/jobs/steps.h"
#include "input.h"

namespace groundwork::jobs {
namespace {

struct PackInput {
  Mesh mesh;  // about `origin`
  Origin origin;
  double metres_per_unit = 1;
  Transform to_chunks;  // from the stored coordinates

  Mesh take_for_chunks() { return transformed(std::move(mesh), to_chunks * translation_by(origin)); }
};

// What split, merge and clip share: read meshes, choose a grid, write an .lci.
class Packer {
 public:
  Packer(const PackChunks& request, const Path& default_output, Step& step, Log& log)
      : request_(request), step_(step), log_(log), output_(request.output.empty() ? default_output : request.output) {
    const std::string extension = extension_of(output_);
    if (extension == ".ply" || extension == ".obj" || extension == ".glb" || extension == ".gltf") {
      throw Error(ErrorKind::kUsage, "this command writes an .lci; `unpack` writes a mesh", output_);
    }
    if (request.align.empty()) return;
    if (request.cell_m || request.max_chunk_triangles) {
      throw misuse("`align` takes the scene's cell size, so `cell_m` and `max_chunk_triangles` can't apply");
    }
    scene_ = read_scene_grid(request.align);
    if (!scene_) throw Error(ErrorKind::kBadInput, "an .lcc2 has no grid to align with", request.align);
    refuse_to_overwrite(output_, {scene_->file});
  }

  // Finds the collision that each input stands for, and asks the step.
  bool can_skip(const Paths& inputs, const Paths& edit_files = {}) {
    refuse_to_overwrite(output_, edit_files);
    Paths files;
    for (const Path& input : inputs) {
      refuse_to_overwrite(output_, {input});
      const CollisionSource& source = sources_.emplace_back(locate(input, log_));
      files.insert(files.end(), source.files.begin(), source.files.end());
      step_.looks_for(source.looked_for);
    }
    files.push_back(scene_ ? scene_->file : "");
    files.insert(files.end(), edit_files.begin(), edit_files.end());
    step_.depends_on(request_.cell_m, request_.max_chunk_triangles, request_.frame.up, request_.frame.metres_per_unit);
    return step_.can_skip(files, {output_});
  }

  // The first .lci lends its grid, unless the request sets one.
  PackInput read(std::size_t input) {
    const CollisionSource& source = sources_.at(input);
    MeshFile file =
        read_local_collision(source, {scene_ ? std::optional(Origin{}) : std::nullopt, request_.frame.metres_per_unit});
    refuse_to_overwrite(output_, file.files);
    step_.also_reads(file.files);
    input_triangles_ += file.mesh.triangles.size();

    if (scene_ && !file.frame) file.frame = Frame{};
    const Frame frame = frame_or_guess(file, request_.frame, log_);
    const Transform upright = matrix_for(file, frame);
    // The format has only floats, so the first input's origin becomes that of the chunks.
    if (first_input_.empty()) {
      first_input_ = source.files[0];
      origin_ = file.origin;
      if (!origin_.is_zero()) to_local_ = translation_by(-transformed(origin_, upright));
    }
    const Transform matrix = to_local_ * upright;
    if (const Origin away = transformed(file.origin, matrix);
        !origin_for(1, [&](std::size_t) { return away; }).is_zero()) {
      log_.warn(source.files[0].string() + " lies so far from " + first_input_.string() +
                " that single precision blurs it; check their coordinates, or pack it by itself");
    }
    if (source.kind == CollisionSource::Kind::kLci && !inherited_ && matrix == Transform{}) {
      inherited_ = LciFile(source.files[0]).grid();
    }
    return {std::move(file.mesh), file.origin, frame.metres_per_unit, matrix};
  }

  // Splits and writes a mesh that is Z-up, in metres. The result gets `more` and `more_text`.
  Result write(const Mesh& mesh, const Transform& matrix, const Json& more, const std::string& more_text) {
    build::claim_lci(output_, request_.overwrite_edited, is_own_lci);
    if (const Box box = bounds(mesh); !box.empty() && !is_finite(box.size())) {
      throw Error(ErrorKind::kBadInput, "its coordinates are too large", first_input_);
    }
    const SplitMesh split = naming(first_input_, [&] { return split_mesh(mesh, grid_for(mesh), on_all_threads); });
    if (split.chunks.empty() && split.outside_m2 > 0) {
      throw Error(ErrorKind::kCheckFailed, "all of it lies outside the scene's bounds; check `up` and the unit",
                  first_input_)
          .about({"up"});
    }
    if (split.chunks.empty()) throw Error(ErrorKind::kBadInput, "has no triangles with an area", first_input_);
    step_.begin_writing();
    write_lci(output_, split);

    Json json{{"output", output_.string()}, {"input_triangles", input_triangles_}};
    json.update(report_of(split, scene_, matrix));
    json.update(more);
    state_origin(origin_, output_, json, log_);
    return {json, "Wrote " + output_.string() + ": " + with_commas(json.at("triangles")) + " triangles, from " +
                      with_commas(input_triangles_) + describe_chunks(json, log_) + more_text};
  }

 private:
  // A mesh that was made from the scene records the up that was estimated, which is a little off. Levelling it would
  // turn it away from the splats, so it goes back to the scan's own coordinates.
  Transform matrix_for(const MeshFile& file, const Frame& frame) const {
    constexpr float kNearlyUpCosine = 0.9f;
    if (scene_ && !request_.frame.up && file.from_scan.determinant() != 0) {
      const Transform to_scan = file.from_scan.inverse();
      const Transform scale = to_z_up_metres({{0, 0, 1}, file.from_scan == Transform{} ? frame.metres_per_unit : 1});
      if (normalized(to_scan.vector(frame.up)).z > kNearlyUpCosine) return scale * to_scan;
    }
    return to_z_up_metres(frame);
  }

  ChunkGrid grid_for(const Mesh& mesh) const {
    if (scene_) return scene_->grid;
    if (request_.max_chunk_triangles) {
      return grid_for_budget(mesh, *request_.max_chunk_triangles, request_.cell_m.value_or(kInfinity), on_all_threads);
    }
    if (request_.cell_m || !inherited_) return grid_around(mesh, request_.cell_m.value_or(kDefaultCellM));
    const ChunkGrid grown = grown_to_hold(*inherited_, mesh);
    if (grown != *inherited_) {
      log_.info("The bounds grew to hold the mesh; to go beside an .lcc, the file needs " + log_.name("align"));
    }
    return grown;
  }

  const PackChunks& request_;
  Step& step_;
  Log& log_;
  std::vector<CollisionSource> sources_;
  Path output_, first_input_;
  std::optional<SceneGrid> scene_;
  std::optional<ChunkGrid> inherited_;
  Origin origin_;
  Transform to_local_;
  std::size_t input_triangles_ = 0;
};

Result split(const SplitChunks& request, Step& step, Log& log) {
  Packer packer(request, "collision.lci", step, log);
  if (packer.can_skip({request.input})) return {};
  PackInput input = packer.read(0);
  return packer.write(input.take_for_chunks(), input.to_chunks, Json::object(), "");
}

Result merge(const MergeChunks& request, Step& step, Log& log) {
  if (request.inputs.empty()) throw misuse("`inputs` is empty");
  Packer packer(request, "merged.lci", step, log);
  if (packer.can_skip(request.inputs)) return {};
  Mesh all;
  Json inputs = Json::array();
  std::string text;
  for (const Path& path : request.inputs) {
    PackInput input = packer.read(inputs.size());
    const Json matrix = json_of(input.to_chunks);
    inputs.push_back({{"file", path.string()}, {"triangles", input.mesh.triangles.size()}, {"matrix", matrix}});
    if (input.to_chunks != Transform{}) text += "\n  matrix    of " + path.string() + ", by rows: " + matrix.dump();
    append(all, input.take_for_chunks());
  }
  return packer.write(all, {}, {{"inputs", inputs}}, text);
}

Result clip(const ClipChunks& request, Step& step, Log& log) {
  Edits edits = load_edits(request.edits, request.edit_files, request.edits_origin);
  if (edits.empty() && edits.files.empty()) {
    throw misuse("nothing to do: give a volume, `sections` or `edit_files`");
  }
  auto fallback = is_folder(request.input) ? request.input / "collision" : request.input;
  Packer packer(request, fallback.replace_extension(".clipped.lci"), step, log);
  step.depends_on(fingerprint(edits), fingerprint(request.edits));
  if (packer.can_skip({request.input}, edits.files)) return {};
  PackInput input = packer.read(0);
  if (!input.origin.is_zero())
    edits = load_edits(request.edits, request.edit_files, request.edits_origin, input.origin);
  const double removed_m2 = apply_edits(input.mesh, edits, input.metres_per_unit, request.input, log, input.origin);
  return packer.write(input.take_for_chunks(), input.to_chunks, {{"removed_m2", removed_m2}},
                      "\n  removed   " + to_fixed(removed_m2, 3) + " m²");
}

}  // namespace

Report run(const SplitChunks& request, const Context& context) {
  return run_step("lci-pack split", request, context, split);
}

Report run(const MergeChunks& request, const Context& context) {
  return run_step("lci-pack merge", request, context, merge);
}

Report run(const ClipChunks& request, const Context& context) {
  return run_step("lci-pack clip", request, context, clip);
}

}  // namespace groundwork::jobs
