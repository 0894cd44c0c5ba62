#pragma once

#include <filesystem>

#include "groundwork/splat/read.h"

namespace groundwork {

struct SplatWriteSettings {
  SplatMode mode = SplatMode::kPlain;
  int spz_version = 3;  // or 2, for older viewers
  Origin origin = {};   // of the splats' coordinates. It is only stated, in a PLY's header or a SOG's meta.json
};

// Writes .ply, .spz or .sog, by the extension, as the functions below do. Returns a sentence for each thing that the
// format can't hold. Throws kUsage for any other extension.
std::vector<std::string> write_splats(const std::filesystem::path& path, const Splats& splats,
                                      const SplatWriteSettings& settings = {});

// Makes each splat a disc across its third axis, as 2DGS has them, by dropping its smallest sigma.
void flatten_to_discs(Splats& splats);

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
// Returns what write_splats would, for the first level.
std::vector<std::string> write_streamed_sog(const std::filesystem::path& lod_meta, const std::vector<Splats>& levels,
                                            const std::vector<std::filesystem::path>& inputs,
                                            const SplatWriteSettings& settings);

}  // namespace groundwork
