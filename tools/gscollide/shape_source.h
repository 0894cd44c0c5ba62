#pragma once

#include "common/frame_flags.h"
#include "groundwork/model/model.h"

namespace groundwork::cli {

enum class Subject { kAuto, kProp, kRoom };

// What `shapes` fits to.
struct ShapeSource {
  Mesh mesh;  // as stored; for splats, their collision
  Frame frame;
  bool is_room = false;
  std::optional<Model> model;  // none for splats, and perhaps none unless it was asked for
  std::vector<std::filesystem::path> files;
  bool up_is_known = true;
};

ShapeSource read_shape_source(const std::filesystem::path& input, const FrameFlags& flags, Subject subject,
                              bool needs_model, Console& console, const Progress& progress);

// The mesh, scaled along its own axes.
Mesh in_metres(const ShapeSource& source);

}  // namespace groundwork::cli
