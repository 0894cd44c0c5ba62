#include "shape_source.h"

#include <nlohmann/json.hpp>

#include "groundwork/collide/generate.h"
#include "groundwork/containers/gltf.h"
#include "groundwork/containers/ply.h"
#include "groundwork/core/files.h"
#include "groundwork/core/text.h"
#include "groundwork/mesh/up_axis.h"
#include "groundwork/shapes/fit.h"
#include "groundwork/splat/read.h"
#include "orientation.h"

namespace groundwork::cli {
namespace fs = std::filesystem;
namespace {

ShapeSource from_splats(const fs::path& input, const FrameFlags& flags, Console& console, const Progress& progress) {
  const SplatReadSettings reading{SplatDetail::kBaseColour};
  CollisionSettings settings;
  settings.up = flags.up;
  settings.metres_per_unit = flags.metres_per_unit;
  Collision collision = generate_collision(read_splats({input}, reading).splats, settings, progress);
  Json doubts;
  add_orientation(collision, doubts);
  warn_of_doubts(doubts, console);
  if (collision.working_metres_per_unit != collision.frame.metres_per_unit) {
    console.info("Taking a unit as " + to_text(collision.working_metres_per_unit) + " m; --metres-per-unit sets it");
  }
  return {std::move(collision.mesh),
          {collision.frame.up, collision.working_metres_per_unit},
          !collision.is_object,
          {},
          splat_source_files({input}, reading)};
}

}  // namespace

Mesh in_metres(const ShapeSource& source) {
  Transform scale;
  for (int axis = 0; axis < 3; ++axis) scale.rows[axis][axis] = source.frame.metres_per_unit;
  return transformed(source.mesh, scale);
}

ShapeSource read_shape_source(const fs::path& input, const FrameFlags& flags, Subject subject, bool needs_model,
                              Console& console, const Progress& progress) {
  if (holds_splats(input)) {
    ShapeSource source = from_splats(input, flags, console, progress);
    if (subject != Subject::kAuto) source.is_room = subject == Subject::kRoom;
    return source;
  }
  ShapeSource source;
  const std::string extension = to_lower(input.extension().string());
  const InputFile file(input);
  const bool is_plain_mesh = is_ply(file.bytes()) || (extension == ".obj" && !is_gltf(file.bytes()));
  std::optional<Frame> stored;
  if (needs_model || !is_plain_mesh) {
    source.model.emplace(input);
    source.files = source.model->files();
  }
  if (is_plain_mesh) {
    MeshFile plain = read_mesh(input);
    stored = working_frame(plain, console);
    source.mesh = std::move(plain.mesh);
    source.files.push_back(input);
  } else {
    source.mesh = source.model->posed(source.model->geometry());
    stored = Frame{extension == ".stl" ? Vec3{0, 0, 1} : Vec3{0, 1, 0}, 1};
  }
  const bool is_guess = !flags.up && !stored;
  if (is_guess) stored = Frame{likely_up_axis(source.mesh), 1};
  source.frame = stored.value_or(Frame{});
  source.frame = {flags.up.value_or(source.frame.up), flags.metres_per_unit.value_or(source.frame.metres_per_unit)};
  source.is_room =
      subject == Subject::kAuto ? looks_like_room(in_metres(source), source.frame.up) : subject == Subject::kRoom;
  if (is_guess) {
    source.up_is_known = false;
    // A prop has no floor to tell by.
    if (!source.is_room) source.frame.up = {0, 1, 0};
    Json up;
    add_orientation({source.frame, false, {}}, up);
    console.info(input.string() + " does not say which way is up; taking " + describe_up(up) + ". --up sets it");
  }
  return source;
}

}  // namespace groundwork::cli
