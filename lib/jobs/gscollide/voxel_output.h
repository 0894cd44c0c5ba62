// The output of `generate`, if that is the SuperSplat viewer's voxel collision.
#pragma once

#include "generator.h"

namespace groundwork::jobs {

inline bool is_voxel_output(const Path& path) { return path.filename().string().ends_with(".voxel.json"); }
inline Path voxel_data_path(Path output) { return output.replace_extension(".bin"); }

// Writes both files, and adds their figures to `report`. `scene` is the splats' file.
void write_voxels(const Path& path, const Generated& collision, const Path& scene, Json& report);

// The map from the scan's coordinates to the voxels', from the report of their mesh.
Transform to_voxels(const Json& report, const Path& scene);

}  // namespace groundwork::jobs
