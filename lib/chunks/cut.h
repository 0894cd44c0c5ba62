#pragma once

#include "groundwork/chunks/split.h"

namespace groundwork::chunks {

// About how many triangles cutting adds. Infinite for a grid of too many cells.
double triangles_added(const Mesh& mesh, const ChunkGrid& grid);

std::size_t largest_chunk(const Mesh& mesh, const ChunkGrid& grid, const ForEach& for_each);

}  // namespace groundwork::chunks
