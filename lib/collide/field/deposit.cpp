#include "field/deposit.h"

#include <tbb/enumerable_thread_specific.h>

#include <bit>

#include "field/brick_sums.h"
#include "field/footprint.h"
#include "field/leaf_masks.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// Adds one leaf of a brick's sums to the field, and lists the leaves that touch its voxels at or above `level`.
GROUNDWORK_WIDE void store_leaf(std::span<const float, kLeafVoxels.count()> sums, Coord leaf, float level,
                                DensityField& field, std::vector<Coord>& touching) {
  int is_plain = 0;
  for (const float sum : sums) is_plain |= static_cast<int>(sum >= level * kFaintestLeafLevels);
  if (is_plain == 0) return;
  float* values = field.touch_leaf(leaf);
  for (std::size_t i = 0; i < sums.size(); ++i) values[i] += sums[i];

  const Mask solid = solid_voxels(sums.data(), level);
  std::uint64_t any_x = 0;
  for (const std::uint64_t word : solid) any_x |= word;
  const Coord below{solid.front() != 0, (any_x & 0xff) != 0, (any_x & kFirstZ) != 0};
  const Coord above{solid.back() != 0, any_x >> 56 != 0, (any_x & kLastZ) != 0};
  for_cells({field.bricks() * 4}, leaf - below, leaf + above, [&](Coord other) { touching.push_back(other); });
}

}  // namespace

void deposit(std::span<const Gaussian> gaussians, const LeafFilter& wanted, float level, DensityField& field,
             const Box& within) {
  const Extent& bricks = field.bricks();
  const float voxel_m = field.voxel_m(), brick_m = kBrickSide * voxel_m;
  std::vector<std::uint8_t> is_within(bricks.count());
  for (int x = 0; x < bricks.x; ++x) {
    for (int y = 0; y < bricks.y; ++y) {
      const Vec3 low = to_vec3({x, y, 0}) * brick_m;
      if (overlap_in_plan(within, {low, low + all_axes(brick_m)}))
        std::fill_n(&is_within[bricks.index({x, y, 0})], bricks.z, 1);
    }
  }
  const Groups bins = bin_gaussians(gaussians, bricks, brick_m, footprint_margin(voxel_m), is_within);
  const std::vector<std::uint32_t> busy = bins.keys_in_use();

  std::vector<std::vector<Coord>> touching(busy.size());
  tbb::enumerable_thread_specific<BrickSums> all_sums;
  parallel_tasks(busy.size(), [&](std::size_t task) {
    const Coord first = bricks.at(busy[task]) * 4;
    std::uint64_t wanted_leaves = 0;
    for (std::size_t slot = 0; slot < kBrickLeaves.count(); ++slot)
      wanted_leaves |= std::uint64_t{wanted(first + kBrickLeaves.at(slot))} << slot;
    if (wanted_leaves == 0) return;
    BrickSums& sums = all_sums.local();
    const Vec3 origin = to_vec3(first * kLeafSide) - field.in_voxels({});
    for (std::uint64_t left = sums.add(gaussians, bins[busy[task]], voxel_m, origin, wanted_leaves); left != 0;
         left &= left - 1) {
      const int slot = std::countr_zero(left);
      const auto values = sums.take(kBrickLeaves.at(slot));
      if ((wanted_leaves >> slot & 1) != 0)
        store_leaf(values, first + kBrickLeaves.at(slot), level, field, touching[task]);
    }
  });
  for (const std::vector<Coord>& leaves : touching) {
    for (const Coord leaf : leaves) {
      if (field.leaf(leaf) == nullptr && wanted(leaf)) field.touch_leaf(leaf);
    }
  }
}

}  // namespace groundwork::collide
