#include "field/closing.h"

#include <bit>

#include "field/leaf_masks.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// One voxel wider to both sides along an axis.
Mask dilated(const Mask& before, const Mask& mask, const Mask& after, int axis) {
  Mask result = mask;
  for (int x = 0; x < kLeafSide; ++x) {
    if (axis == 0) result[x] |= (x > 0 ? mask[x - 1] : before.back()) | (x + 1 < kLeafSide ? mask[x + 1] : after[0]);
    if (axis == 1) result[x] |= mask[x] << 8 | mask[x] >> 8 | before[x] >> 56 | after[x] << 56;
    if (axis == 2)
      result[x] |=
          (mask[x] << 1 & ~kFirstZ) | (mask[x] >> 1 & ~kLastZ) | (before[x] & kLastZ) >> 7 | (after[x] & kFirstZ) << 7;
  }
  return result;
}

// `missing` fills the leaves that the field doesn't have.
void dilate(std::vector<Mask>& masks, const LeafNumbers& leaves, int radius, std::uint64_t missing) {
  Mask beyond;
  beyond.fill(missing);
  std::vector<Mask> next(masks.size());
  for (int pass = 0; pass < 3 * radius; ++pass) {
    const int axis = pass % 3;
    const Coord step{axis == 0, axis == 1, axis == 2};
    parallel_each(masks.size(), [&](std::size_t i) {
      const std::uint32_t before = leaves.of(leaves.places()[i] - step), after = leaves.of(leaves.places()[i] + step);
      next[i] =
          dilated(before == kNoLeaf ? beyond : masks[before], masks[i], after == kNoLeaf ? beyond : masks[after], axis);
    });
    masks.swap(next);
  }
}

}  // namespace

void close_gaps(DensityField& field, float level, int radius, const std::function<bool(Coord leaf)>& is_wanted) {
  const LeafNumbers leaves(field);
  const std::vector<Coord>& places = leaves.places();
  std::vector<Mask> solid(places.size());
  parallel_each(places.size(), [&](std::size_t i) { solid[i] = solid_voxels(field.leaf(places[i]), level); });
  std::vector<Mask> air = solid;
  dilate(air, leaves, radius, 0);
  for (Mask& mask : air) {
    for (std::uint64_t& word : mask) word = ~word;
  }
  dilate(air, leaves, radius, ~std::uint64_t{0});
  parallel_each(places.size(), [&](std::size_t i) {
    if (!is_wanted(places[i])) return;
    float* values = field.touch_leaf(places[i]);
    for (int x = 0; x < kLeafSide; ++x) {
      for (std::uint64_t gaps = ~air[i][x] & ~solid[i][x]; gaps != 0; gaps &= gaps - 1)
        values[64 * x + std::countr_zero(gaps)] = kHalfDarkDepth;
    }
  });
}

}  // namespace groundwork::collide
