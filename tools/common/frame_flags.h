#pragma once

#include <optional>

#include "common/command.h"
#include "groundwork/core/frame.h"
#include "groundwork/mesh/io.h"

namespace groundwork::cli {

// --up and --metres-per-unit. Each is empty if it wasn't given, and `up` also for "auto".
struct FrameFlags {
  std::optional<Vec3> up;
  std::optional<double> metres_per_unit;
};

void add_frame_flags(Command& command, FrameFlags& flags);

// From the flags, then from the file. Empty if neither tells up.
std::optional<Frame> known_frame(const MeshFile& file, const FrameFlags& flags);

// As known_frame, but failing that it guesses an axis, with a warning.
Frame frame_or_guess(const MeshFile& file, const FrameFlags& flags, Console& console);

}  // namespace groundwork::cli
