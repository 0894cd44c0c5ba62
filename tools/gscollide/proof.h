// What `check` and `preview` share: finding and loading a scan with its mesh, and the budgets.
#pragma once

#include "common/frame_flags.h"
#include "groundwork/check/check.h"
#include "groundwork/collide/survey.h"
#include "groundwork/splat/read.h"

namespace groundwork::cli {

struct ProofOptions {
  std::filesystem::path scene, mesh;
  std::vector<std::filesystem::path> more_scenes;
  int level = 0;
  FrameFlags frame;
  bool mesh_as_stored = false;
  SurveySettings survey;
  CheckSettings check;
  CheckBudgets budgets;

  std::vector<std::filesystem::path> scenes() const;
  std::filesystem::path mesh_path() const { return mesh.empty() ? collision_path_for(scene) : mesh; }
};

void add_proof_flags(Command& command, ProofOptions& options);

struct Proof {
  Survey survey;
  TracedScene scene;
  CheckReport report;
  std::vector<std::string> failures;  // a sentence for each budget that is exceeded
};

// `output`, if there is one, is refused at once if it is an input. `share` is how much of the progress bar this fills.
Proof prove(const ProofOptions& options, SplatDetail detail, const std::filesystem::path& output, float share,
            Console& console);

Json json_of(const Proof& proof, const ProofOptions& options);
// One for each figure that was held against a budget.
void add_cases(const Proof& proof, const ProofOptions& options, Console& console);
// "floor_hole" and so on.
std::string name_of(TroubleKind kind);
// With its unit, or "not measured".
std::string text_of(const std::optional<double>& figure, const std::string& unit);

}  // namespace groundwork::cli
