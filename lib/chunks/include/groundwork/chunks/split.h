#pragma once

#include <cstddef>
#include <functional>

#include "groundwork/chunks/chunk.h"

namespace groundwork {

// The vendor's scenes count cells in 16 bits.
inline constexpr std::uint32_t kMostCellsAcross = 65536;

// Calls `work` with 0 to count - 1, in any order and on any threads, and passes on what it throws: the place for your
// job system. If it is empty, the work is done on the calling thread.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;

// Square cells over the vertices that the triangles use.
ChunkGrid grid_around(const Mesh& mesh, float cell_m = kDefaultCellM);

// Widens the grid to hold the mesh, if that overhangs by more than 0.1 mm. The origin moves by whole cells.
ChunkGrid grown_to_hold(ChunkGrid grid, const Mesh& mesh);

// A grid around the mesh with large cells, of at most `largest_cell_m`, that leaves no chunk more than
// `most_triangles` after cutting. Throws kCheckFailed if smaller cells don't get there.
ChunkGrid grid_for_budget(const Mesh& mesh, std::size_t most_triangles, float largest_cell_m = kInfinity,
                          const ForEach& for_each = {});

struct SplitMesh : ChunkSet {
  double area_m2 = 0;
  double outside_m2 = 0;  // cut off at the grid's bounds
};

// Cuts triangles at the cells' borders. Neighbours share their cut vertices to the bit, so a closed mesh stays closed.
// Triangles with two corners in one place are dropped. The result is the same on any number of threads. Throws kUsage
// for more than kMostCellsAcross cells across, or cells so small that cutting would add over 50 million triangles.
SplitMesh split_mesh(const Mesh& mesh, const ChunkGrid& grid, const ForEach& for_each = {});

}  // namespace groundwork
