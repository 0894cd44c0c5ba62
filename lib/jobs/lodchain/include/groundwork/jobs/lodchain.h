// The jobs of lodchain. docs/lodchain.md and docs/lodchain-splats.md describe the work and the reports.
#pragma once

#include "groundwork/jobs/job.h"
#include "groundwork/lod/manifest.h"
#include "groundwork/lod/targets.h"

namespace groundwork::jobs {

// lodchain build.
struct BuildLods {
  Path input;   // a model or splats, or a folder of them
  Path output;  // the manifest goes beside it. For a folder of inputs, a folder, which may be left out
  LodTargets targets;
  ViewSettings view;
  std::vector<double> distances;  // where the levels after the first start, in place of the derived distances
  bool split = false;             // a file for each level, in place of one with MSFT_lod
  bool unity = false;             // sibling _LOD<n> nodes, in place of MSFT_lod
  bool lock_border = false;       // keep open edges exactly
  std::string format;             // for the splats in a folder: "ply", "spz", "sog" or "streamed"
  BuildOptions build;
  bool insists_on_targets = false;  // even the default ones fail if they can't be met, in place of a warning
  Paths given_levels = {};          // an artist's, finest first, in place of generated ones
  bool impostor = false;            // add a last level of cards
  bool share_textures = false;      // with `split`: write them once, beside the levels
  bool compress = false;            // with EXT_meshopt_compression
  bool overwrite_edited = false;    // replace files that were edited, or are not ours
  int spz_version = 3;              // or 2, for older viewers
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
  bool overwrite_edited = false;  // replace a picture that was edited, or is not ours
};

Report run(const BuildLods& request, const Context& context = {});
Report run(const SelectLod& request, const Context& context = {});
Report run(const PreviewLods& request, const Context& context = {});

}  // namespace groundwork::jobs
