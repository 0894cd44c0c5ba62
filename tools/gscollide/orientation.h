#pragma once

#include "common/console.h"
#include "groundwork/collide/survey.h"
#include "groundwork/mesh/io.h"

namespace groundwork::cli {

// Adds `up`, `up_sure`, `metres_per_unit` and `suggested_metres_per_unit` (null if the scale looks right).
void add_orientation(const Orientation& orientation, Json& json);

// From the keys above: "+z", "-y, tilted by 2.1 degrees", and the like.
std::string describe_up(const Json& json);

// Warns of an unsure up and of a doubtful scale, from the keys above.
void warn_of_doubts(const Json& json, Console& console);

// The frame that `generate` worked in: the file's, but with the suggested unit if the mesh was sized by that.
std::optional<Frame> working_frame(const MeshFile& file, Console& console);

}  // namespace groundwork::cli
