// The level set that `generate` writes beside its mesh, if it is asked to.
#pragma once

#include "generator.h"

namespace groundwork::jobs {

// Throws kUsage.
void validate_sdf(const GenerateCollision& request);

// Adds `sdf_voxel_m` and `sdf_hash` to `report`.
void write_sdf(const GenerateCollision& request, const Generated& collision, Json& report, Log& log);

}  // namespace groundwork::jobs
