#pragma once

#include "groundwork/jobs/lodchain.h"
#include "groundwork/jobs/steps.h"

namespace groundwork::jobs {

std::size_t level_count(const BuildLods& request);

// `<OUT stem>_LOD<n><OUT extension>` and `<OUT stem>.lod.json`, beside OUT.
Path level_path(const Path& output, std::size_t level);
Path manifest_path(const Path& output);

// Viewers know a streamed SOG by its name.
bool is_streamed_sog(const Path& path);

struct WrittenLevels {
  LodManifest manifest;  // with its distances set
  Origin origin;         // of its bounds
};

WrittenLevels build_meshes(const BuildLods& request, Step& step, Log& log);
WrittenLevels build_splats(const BuildLods& request, Step& step, Log& log);

}  // namespace groundwork::jobs
