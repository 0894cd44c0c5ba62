#pragma once

#include "common/command.h"
#include "groundwork/lod/manifest.h"
#include "groundwork/lod/targets.h"

namespace groundwork::cli {

struct BuildOptions {
  std::filesystem::path input, output;
  LodTargets targets;
  ViewSettings view;
  std::vector<double> distances;
  bool split = false, unity = false, lock_border = false;
};

// `<OUT stem>_LOD<n><OUT extension>` and `<OUT stem>.lod.json`, beside OUT.
std::filesystem::path level_path(const std::filesystem::path& output, std::size_t level);
std::filesystem::path manifest_path(const std::filesystem::path& output);

// Writes the levels, and returns their manifest with its distances set.
LodManifest build_meshes(const BuildOptions& options, Console& console);

}  // namespace groundwork::cli
