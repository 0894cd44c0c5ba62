#pragma once

#include "common/build_step.h"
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

// Viewers know a streamed SOG by its name.
bool is_streamed_sog(const std::filesystem::path& path);

// These write the levels, and return their manifest with its distances set.
LodManifest build_meshes(const BuildOptions& options, BuildStep& step, Console& console);
LodManifest build_splats(const BuildOptions& options, BuildStep& step, Console& console);

}  // namespace groundwork::cli
