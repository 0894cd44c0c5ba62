#pragma once

#include "groundwork/jobs/lodchain.h"
#include "groundwork/jobs/steps.h"

namespace groundwork::jobs {

// `<OUT stem>_LOD<n><OUT extension>` and `<OUT stem>.lod.json`, beside OUT.
std::filesystem::path level_path(const std::filesystem::path& output, std::size_t level);
std::filesystem::path manifest_path(const std::filesystem::path& output);

// Viewers know a streamed SOG by its name.
bool is_streamed_sog(const std::filesystem::path& path);

// These write the levels, and return their manifest with its distances set.
LodManifest build_meshes(const BuildLods& request, Step& step, Log& log);
LodManifest build_splats(const BuildLods& request, Step& step, Log& log);

}  // namespace groundwork::jobs
