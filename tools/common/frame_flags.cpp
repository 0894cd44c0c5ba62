#include "common/frame_flags.h"

#include "groundwork/core/text.h"
#include "groundwork/mesh/up_axis.h"

namespace groundwork::cli {

void add_frame_flags(Command& command, FrameFlags& flags) {
  command.option("--up", "AXIS", "The input's up: +z, -y and so on, X,Y,Z, or auto (default)",
                 [&flags](const std::string& text) {
                   flags.up = to_lower(text) == "auto" ? std::nullopt : std::optional(parse_up(text));
                 });
  command.number("--metres-per-unit", "M", flags.metres_per_unit, {1e-6, 1e6},
                 "The length of the input's unit (default: what the file says, or 1)");
}

std::optional<Frame> known_frame(const MeshFile& file, const FrameFlags& flags) {
  if (!flags.up && !file.frame) return std::nullopt;
  const Frame stored = file.frame.value_or(Frame{});
  return Frame{flags.up.value_or(stored.up), flags.metres_per_unit.value_or(stored.metres_per_unit)};
}

Frame frame_or_guess(const MeshFile& file, const FrameFlags& flags, Console& console) {
  if (const auto frame = known_frame(file, flags)) return *frame;
  const Vec3 up = likely_up_axis(file.mesh);
  const std::string axis = std::string(up.y + up.z < 0 ? "-" : "+") + (up.y != 0 ? "y" : "z");
  console.warn(file.files.front().string() + " does not say which way is up; taking " + axis +
               ". Give --up if that is wrong");
  return {up, flags.metres_per_unit.value_or(1)};
}

}  // namespace groundwork::cli
