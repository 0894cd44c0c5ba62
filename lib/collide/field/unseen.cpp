#include "field/unseen.h"

#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {

void fill_unseen(const BitGrid& open, float cell_m, float level, DensityField& field) {
  const std::vector<Coord> leaves = field.leaves();
  parallel_ranges(leaves.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      // Entry k holds the cells of the k-th x, y and z. A voxel on the border of cells is open only if they all are:
      // else it could lie just behind a wall, and give it a back.
      std::array<Coord, kLeafSide> low, high;
      for (int k = 0; k < kLeafSide; ++k) {
        const Vec3 cell = field.centre_of(leaves[i] * kLeafSide + Coord{k, k, k}) / cell_m;
        low[k] = open.cells().clamp(nearest_int(cell - all_axes(kCellBorderCells)));
        high[k] = open.cells().clamp(nearest_int(cell + all_axes(kCellBorderCells)));
      }
      float* values = field.touch_leaf(leaves[i]);
      for (int x = 0; x < kLeafSide; ++x) {
        for (int y = 0; y < kLeafSide; ++y) {
          const std::array columns{open.column(low[x].x, low[y].y), open.column(low[x].x, high[y].y),
                                   open.column(high[x].x, low[y].y), open.column(high[x].x, high[y].y)};
          const auto is_open = [&](int z) {
            return (columns[0][z >> 6] & columns[1][z >> 6] & columns[2][z >> 6] & columns[3][z >> 6]) >> (z & 63) & 1;
          };
          for (int z = 0; z < kLeafSide; ++z, ++values) {
            const bool unseen = (*values < level) & ((is_open(low[z].z) & is_open(high[z].z)) == 0);
            *values = unseen ? -*values - 1e-9f : *values;
          }
        }
      }
    }
  });
}

}  // namespace groundwork::collide
