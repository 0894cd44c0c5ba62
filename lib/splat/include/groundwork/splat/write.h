#pragma once

#include <filesystem>

#include "groundwork/splat/splats.h"

namespace groundwork {

// Writes a binary 3DGS PLY, as every viewer reads it. The format stores logarithms and logits, so sigmas are kept above
// 0 and opacities inside (0, 1). Splats without colour come out grey. Throws kResource.
void write_splat_ply(const std::filesystem::path& path, const Splats& splats);

}  // namespace groundwork
