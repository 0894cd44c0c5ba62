#pragma once

#include <filesystem>

#include "groundwork/splat/splats.h"

namespace groundwork {

// Writes a binary 3DGS PLY, as every viewer reads it. The format stores logarithms and logits, so sigmas are kept above
// 0 and opacities inside (0, 1). Splats without colour come out grey. Throws kResource.
void write_splat_ply(const std::filesystem::path& path, const Splats& splats);

// Writes SPZ version 3, in the splats' own frame. Throws kResource, and kUsage for means beyond its range of 8 million.
void write_splat_spz(const std::filesystem::path& path, const Splats& splats);

// Writes SOG version 2 as one ZIP file, in Morton order. It holds harmonics up to degree 3, as a palette.
// Throws kResource, and kUsage for no splats.
void write_splat_sog(const std::filesystem::path& path, const Splats& splats);

// Writes PlayCanvas's streamed SOG: `lod_meta`, and beside it a folder `<level>_<n>` for each part of a level.
// `levels` are the same scene, finest first. Throws as write_splat_sog, and kUsage, before it writes anything, if one
// of the files is among `inputs`.
void write_streamed_sog(const std::filesystem::path& lod_meta, const std::vector<Splats>& levels,
                        const std::vector<std::filesystem::path>& inputs = {});

}  // namespace groundwork
