// The jobs of lodchain. docs/lodchain.md and docs/lodchain-splats.md describe the work and the reports.
#pragma once

#include "groundwork/jobs/job.h"
#include "groundwork/lod/manifest.h"
#include "groundwork/lod/targets.h"

namespace groundwork::jobs {

// lodchain build.
struct BuildLods {
  Path input;   // a model or splats, or a folder of them
  Path output;  // required; the manifest goes beside it. For a folder of inputs, a folder
  LodTargets targets;
  ViewSettings view;
  std::vector<double> distances;  // where the levels after the first start, in place of the derived distances
  bool split = false;             // a file for each level, in place of one with MSFT_lod
  bool unity = false;             // sibling _LOD<n> nodes, in place of MSFT_lod
  bool lock_border = false;       // keep open edges exactly
  std::string format;             // for the splats in a folder: "ply", "spz", "sog" or "streamed"
  BuildOptions build;
};

// lodchain select.
struct SelectLod {
  Path manifest;
  double distance = 0;  // from the camera to the model's centre
  SelectSettings settings;
};

// lodchain preview.
struct PreviewLods {
  Path input;   // a .lod.json, or the file that it was written with
  Path output;  // if empty, <Name>.lod.png
  int view_pixels = 400;
};

Report run(const BuildLods& request, const Context& context = {});
Report run(const SelectLod& request, const Context& context = {});
Report run(const PreviewLods& request, const Context& context = {});

}  // namespace groundwork::jobs
