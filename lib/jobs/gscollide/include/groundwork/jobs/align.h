// gscollide align: align.md.
#pragma once

#include "groundwork/core/origin.h"
#include "groundwork/jobs/job.h"

namespace groundwork::jobs {

// One place, in the stored coordinates of both inputs.
struct MatchingPoints {
  Origin moving, fixed;
};

// Unrelated inputs give a report with Status::kCheckFailed, and nothing is written.
struct AlignScans {
  Path moving, fixed;  // each is splats, a mesh or a point cloud
  bool scale = false;  // find a scale too
  std::vector<MatchingPoints> pairs;
  Paths pair_files;            // more pairs, six numbers a line
  FrameChoice frame;           // of `fixed`; it sets the unit of the report, and the view of the preview
  Path output;                 // if set, gets `moving` in the stored coordinates of `fixed`
  Path preview;                // if set, gets a PNG
  bool use_settings = true;    // take up, the unit and the level of detail from each <Name>.scan.json
  bool save_settings = false;  // put the matrix in that of `moving`
  bool overwrite_edited = false;
  BuildOptions build;  // `check` and `depfile` need `output`
};

Report run(const AlignScans& request, const Context& context = {});

}  // namespace groundwork::jobs
