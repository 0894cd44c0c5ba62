// The flags that several commands have.
#pragma once

#include "common/command.h"

namespace groundwork::cli {

inline constexpr Range kCellRangeM{0.001, 1e7};

// --check, --depfile, --no-watch and --junit. --force goes into `build` too.
void add_build_flags(Command& command, BuildOptions& build);
// --format, which stands in for the extension of -o. `formats` is such as "ply|obj".
void add_format_flag(Command& command, std::string& format, const std::string& formats);
// --up and --metres-per-unit.
void add_frame_flags(Command& command, std::optional<Vec3>& up, std::optional<double>& metres_per_unit);
inline void add_frame_flags(Command& command, jobs::FrameChoice& frame) {
  add_frame_flags(command, frame.up, frame.metres_per_unit);
}
// --keep-box, --remove-box, the same for spheres and cylinders, --section and --edits. With an `origin`, shapes that
// lie far out are made relative to it, and so stay exact.
void add_edit_flags(Command& command, Edits& edits, jobs::Paths& files, Origin* origin);
// -o, --engine and --overwrite-edited. `default_name` is for the help, such as "<Name>.collision.ply".
void add_mesh_output_flags(Command& command, jobs::MeshOutput& output, const std::string& default_name);

}  // namespace groundwork::cli
