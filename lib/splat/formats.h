// One reader a format. Each returns the stored frame, and leaves splats with NaN or infinite values in place, so that
// ranges of a file keep their meaning.
#pragma once

#include "groundwork/core/files.h"
#include "groundwork/splat/read.h"
#include "json_node.h"

namespace groundwork::splat_io {

Splats read_spz(const InputFile& file, SplatDetail detail);

Splats read_zipped_sog(const InputFile& file, SplatDetail detail);
Splats read_loose_sog(const JsonNode& meta, SplatDetail detail);
std::vector<std::filesystem::path> loose_sog_images(const JsonNode& meta, SplatDetail detail);

}  // namespace groundwork::splat_io
