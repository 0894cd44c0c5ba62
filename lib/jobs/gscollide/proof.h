// What `check` and `preview` share: finding and loading a scan with its mesh, and holding it to the budgets.
#pragma once

#include "groundwork/splat/read.h"
#include "scan.h"

namespace groundwork::jobs {

struct Failure {
  std::string figure;    // that is over its budget; or "up" or "kind"
  std::string sentence;  // says where, and what to do
};

struct Proof {
  Survey survey;
  Json orientation;  // the keys of a report
  TracedScene scene;
  CheckReport report;
  std::vector<Failure> failures;
  Origin origin;  // of all the positions above
};

inline Path mesh_path(const CheckCollision& request) {
  return request.mesh.empty() ? collision_path_for(request.scene) : request.mesh;
}

// `output`, if there is one, is refused at once if it is an input. `share` is how much of the progress this makes.
Proof prove(const CheckCollision& request, const Path& output, float share, Log& log);

Json json_of(const Proof& proof, const CheckCollision& request);
// "floor_hole" and so on.
std::string name_of(TroubleKind kind);
// With its unit, or "not measured".
std::string text_of(const std::optional<double>& figure, const std::string& unit);

}  // namespace groundwork::jobs
