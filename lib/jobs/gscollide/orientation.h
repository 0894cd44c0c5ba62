#pragma once

#include "groundwork/collide/survey.h"
#include "groundwork/jobs/log.h"

namespace groundwork::jobs {

// Adds `up`, `up_sure`, `up_evidence`, `other_up`, `metres_per_unit`, `suggested_metres_per_unit` (null unless the
// scale looks wrong), `scale_sure`, `scale_evidence`, `scale_range` and `cameras_fit`.
void add_orientation(const Orientation& orientation, Json& json);

// The axis, with its sign, that is nearest to a direction.
Vec3 nearest_axis(Vec3 direction);

// "+z", "-y, tilted by 2.1 degrees (...)", and the like.
std::string describe_up(Vec3 up);
// The setting that takes a direction as up, as it would be typed.
std::string setting_for_up(Vec3 up, const Log& log);

// From the keys above: the value, and what told it.
std::string explain_up(const Json& json);
std::string explain_scale(const Json& json);

// Warns of an unsure up and of a doubtful scale, from the keys above.
void warn_of_doubts(const Json& json, Log& log);

// The report of `generate` that a mesh carries; an empty object if it has none.
Json stored_report(const MeshFile& file);

// A glTF is Y-up metres whatever the scan is. Only one that `generate` wrote knows the way back.
bool is_from_unknown_frame(const MeshFile& file);

// The frame that `generate` worked in: the file's, but with the suggested unit if the mesh was sized by that.
std::optional<Frame> working_frame(const MeshFile& file, Log& log);

}  // namespace groundwork::jobs
