#pragma once

#include "groundwork/chunks/lci.h"
#include "groundwork/jobs/log.h"

namespace groundwork::jobs {

// Writes a .glb for each chunk, named after `index` and beside it, and then that index, in the format of
// schemas/chunk-index.schema.json. All is in Y-up metres. Returns what the index holds.
Json write_chunk_files(const Path& index, const LciFile& chunks, const MeshOutput& output, Log& log);

}  // namespace groundwork::jobs
