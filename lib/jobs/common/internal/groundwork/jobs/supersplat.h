// The SuperSplat viewer turns splats by their format alone, and takes collision in the frame that it then shows.
// `scene` is the splats' file; if it is empty, they are taken for a .ply or a .sog.
#pragma once

#include "groundwork/jobs/log.h"

namespace groundwork::jobs {

// From the scan's stored coordinates to the viewer's: its own turn if that leaves the scan upright and in metres.
Transform to_supersplat(const Frame& frame, const Path& scene);

// Adds "placement" and "turn_command", and lines on what to load. `from_scan` is what to_supersplat returned.
Result with_supersplat_steps(Result result, const Transform& from_scan, const Path& scene);

}  // namespace groundwork::jobs
