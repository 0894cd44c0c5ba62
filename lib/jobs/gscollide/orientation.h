#pragma once

#include "groundwork/collide/survey.h"
#include "groundwork/jobs/log.h"

namespace groundwork::jobs {

// Adds `up`, `up_sure`, `metres_per_unit` and `suggested_metres_per_unit` (null if the scale looks right).
void add_orientation(const Orientation& orientation, Json& json);

// The axis, with its sign, that is nearest to a direction.
Vec3 nearest_axis(Vec3 direction);

// From the keys above: "+z", "-y, tilted by 2.1 degrees", and the like.
std::string describe_up(const Json& json);

// Warns of an unsure up and of a doubtful scale, from the keys above.
void warn_of_doubts(const Json& json, Log& log);
void warn_of_doubts(const Orientation& orientation, Log& log);

// The frame that `generate` worked in: the file's, but with the suggested unit if the mesh was sized by that.
std::optional<Frame> working_frame(const MeshFile& file, Log& log);

}  // namespace groundwork::jobs
