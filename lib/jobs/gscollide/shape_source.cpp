#include "shape_source.h"

#include "any_mesh.h"
#include "groundwork/containers/gltf.h"
#include "groundwork/core/files.h"
#include "groundwork/mesh/surface_details.h"
#include "groundwork/mesh/up_axis.h"
#include "groundwork/splat/read.h"
#include "orientation.h"

namespace groundwork::jobs {
namespace {

ShapeSource from_splats(const Path& input, const Scan& scan, bool ramps, Log& log, const Progress& progress) {
  const SplatReadSettings reading = scan.reading();
  CollisionSettings settings = scan.settings().collision;
  if (ramps) settings.stairs = Stairs::kRamps;
  Collision collision = generate_collision(read_splats({input}, reading).splats, settings, progress);
  Json doubts;
  add_orientation(collision, doubts);
  scan.credit(doubts);
  warn_of_doubts(doubts, log);
  if (collision.working_metres_per_unit != collision.frame.metres_per_unit) {
    log.info("Taking a unit as " + to_text(collision.working_metres_per_unit) + " m; " + log.name("metres_per_unit") +
             " sets it");
  }
  return {std::move(collision.mesh),
          {collision.frame.up, collision.working_metres_per_unit},
          !collision.is_object,
          {},
          splat_source_files({input}, reading),
          true,
          scan.origin()};
}

}  // namespace

Mesh in_metres(const ShapeSource& source) {
  Transform scale;
  for (int axis = 0; axis < 3; ++axis) scale.rows[axis][axis] = source.frame.metres_per_unit;
  return transformed(source.mesh, scale);
}

ShapeSource read_shape_source(const FitShapes& request, const std::optional<Scan>& scan, bool needs_model, Log& log,
                              const Progress& progress) {
  using Subject = FitShapes::Subject;
  const Path& input = request.input;
  const FrameChoice& choice = request.frame;
  if (scan) {
    ShapeSource source = from_splats(input, *scan, request.ramps, log, progress);
    if (request.subject != Subject::kAuto) source.is_room = request.subject == Subject::kRoom;
    return source;
  }
  ShapeSource source;
  const InputFile file(input);
  const bool is_plain_mesh =
      !is_glb(file.bytes()) && !looks_like_json_object(file.bytes()) && !is_fbx(file.bytes(), input);
  std::optional<Frame> stored;
  if (needs_model || !is_plain_mesh) {
    source.model.emplace(input);
    source.files = source.model->files();
  }
  if (is_plain_mesh) {
    MeshFile plain = read_local_mesh(input, {{}, choice.metres_per_unit});
    stored = working_frame(plain, log);
    source.mesh = std::move(plain.mesh);
    source.files.push_back(input);
    source.origin = plain.origin;
    if (source.model) source.model = source.model->about(plain.origin);
  } else {
    source.mesh = drawn_surface(*source.model);
    source.origin = source.model->origin();
    stored = Frame{{0, 1, 0}};
  }
  const bool is_guess = !choice.up && !stored;
  if (is_guess) stored = Frame{likely_up_axis(source.mesh), 1};
  source.frame = stored.value_or(Frame{});
  source.frame = {choice.up.value_or(source.frame.up), choice.metres_per_unit.value_or(source.frame.metres_per_unit)};
  source.is_room = request.subject == Subject::kAuto ? looks_like_room(in_metres(source), source.frame.up)
                                                     : request.subject == Subject::kRoom;
  if (is_guess) {
    source.up_is_known = false;
    // A prop has no floor to tell by.
    if (!source.is_room) source.frame.up = {0, 1, 0};
    log.info(input.string() + " does not say which way is up; taking " + describe_up(source.frame.up) + ". " +
             log.name("up") + " sets it");
  }
  return source;
}

}  // namespace groundwork::jobs
