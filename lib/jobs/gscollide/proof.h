// What `check` and `preview` share: finding and loading a scan with its mesh, and holding it to the budgets.
#pragma once

#include "groundwork/jobs/gscollide.h"
#include "groundwork/jobs/log.h"
#include "groundwork/splat/read.h"

namespace groundwork::jobs {

struct Proof {
  Survey survey;
  TracedScene scene;
  CheckReport report;
  std::vector<std::string> failures;  // a sentence for each budget that is exceeded
};

inline Path mesh_path(const CheckCollision& request) {
  return request.mesh.empty() ? collision_path_for(request.scene) : request.mesh;
}

// `output`, if there is one, is refused at once if it is an input. `share` is how much of the progress this makes.
Proof prove(const CheckCollision& request, SplatDetail detail, const Path& output, float share, Log& log);

Json json_of(const Proof& proof, const CheckCollision& request);
// "floor_hole" and so on.
std::string name_of(TroubleKind kind);
// With its unit, or "not measured".
std::string text_of(const std::optional<double>& figure, const std::string& unit);

}  // namespace groundwork::jobs
