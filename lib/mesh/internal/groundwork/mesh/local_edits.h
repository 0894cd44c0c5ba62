// Edits for a mesh that is kept about a local origin.
#pragma once

#include "groundwork/core/origin.h"
#include "groundwork/mesh/edits.h"

namespace groundwork {

// As read_edits, with `origin` taken from each position before that is rounded.
void read_local_edits(const std::filesystem::path& path, Edits& edits, Origin origin);

// Adds `by` to every position.
void move_edits(Edits& edits, Origin by);

}  // namespace groundwork
