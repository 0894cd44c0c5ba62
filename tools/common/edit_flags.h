#pragma once

#include "common/command.h"
#include "groundwork/mesh/edits.h"

namespace groundwork::cli {

// --keep-box, --remove-box, the same for spheres and cylinders, --section and --edits.
struct EditFlags {
  Clips clips;
  std::vector<std::filesystem::path> files;
};

void add_edit_flags(Command& command, EditFlags& flags);

// The flags' shapes and those of the files.
Edits load_edits(const EditFlags& flags);

}  // namespace groundwork::cli
