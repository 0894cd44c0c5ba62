#include "field/unseen.h"

#include "parallel.h"

namespace groundwork::collide {

void fill_unseen(const BitGrid& open, float cell_m, float level, DensityField& field) {
  const std::vector<Int3> leaves = field.leaves();
  const float cells_per_voxel = field.voxel_m() / cell_m;
  parallel_ranges(leaves.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      std::array<Int3, kLeafSide> cells;  // entry k holds those of the k-th x, y and z
      for (int k = 0; k < kLeafSide; ++k) {
        const Vec3 cell = to_vec3(leaves[i] * kLeafSide + Int3{k, k, k}) * cells_per_voxel;
        cells[k] = open.cells().clamp(nearest_int(cell + all_axes(0.01f)));
      }
      float* values = field.touch_leaf(leaves[i]);
      for (int x = 0; x < kLeafSide; ++x) {
        for (int y = 0; y < kLeafSide; ++y) {
          const std::uint64_t* column = open.column(cells[x].x, cells[y].y);
          for (int z = 0; z < kLeafSide; ++z, ++values) {
            const bool unseen = (*values < level) & ~(column[cells[z].z >> 6] >> (cells[z].z & 63)) & 1;
            *values = unseen ? -*values - 1e-9f : *values;
          }
        }
      }
    }
  });
}

bool touches_matter(const DensityField& field, float level, Vec3 vertex) {
  // A vertex lies on an edge of the grid, at least a fiftieth from either end.
  const Vec3 at = vertex / field.voxel_m();
  return std::max(field.at(floor_int(at + all_axes(0.01f))), field.at(floor_int(at + all_axes(0.99f)))) >= level;
}

}  // namespace groundwork::collide
