#include "field/deposit.h"

#include "field/footprint.h"
#include "groundwork/core/groups.h"
#include "parallel.h"
#include "tuning.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "field/deposit.cpp"
#include <hwy/foreach_target.h>  // before highway.h
#include <hwy/highway.h>

#include "field/falloff-inl.h"

HWY_BEFORE_NAMESPACE();
namespace groundwork::collide::HWY_NAMESPACE {

constexpr float kLimit = kCutOffSigmas * kCutOffSigmas;
constexpr int kTileSide = 4;

HWY_INLINE bool fits_in_a_tile(const Footprint& f) {
  const float z_on_x = f.z_per_x + f.z_per_y * f.y_per_x;
  const float widest = std::max({f.var_x, f.var_y + f.y_per_x * f.y_per_x * f.var_x,
                                 f.var_z + f.z_per_y * f.z_per_y * f.var_y + z_on_x * z_on_x * f.var_x});
  return kLimit * widest < 0.99f * kTileSide * kTileSide / 4;
}

// Most splats cover 4 x 4 x 4 voxels at most. Visiting them all, several rows a vector, is quicker than finding which.
HWY_INLINE void rasterise_tile(const Footprint& f, Vec3 centre, int row_floats, float* sums) {
  constexpr int kSlice = kTileSide * kTileSide;
  static constexpr std::array<float, kSlice> kYs{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3},
      kZs{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
  const hn::CappedTag<float, kSlice> tag;
  const hn::CappedTag<float, kTileSide> row_tag;
  const auto start = [](float middle) {
    return std::clamp(static_cast<int>(middle + 1) - kTileSide / 2, 0, kBrickSide - kTileSide);
  };
  const Coord first{start(centre.x), start(centre.y), start(centre.z)};
  const float per_x = 1 / f.var_x;
  alignas(64) std::array<float, kTileSide * kSlice> shares;
  for (std::size_t lane = 0; lane < kSlice; lane += hn::Lanes(tag)) {
    const auto y = hn::Add(hn::LoadU(tag, &kYs[lane]), hn::Set(tag, first.y)),
               z = hn::Add(hn::LoadU(tag, &kZs[lane]), hn::Set(tag, first.z));
    for (int x = 0; x < kTileSide; ++x) {
      const float dx = (first.x + x) - centre.x;
      const auto dy = hn::Sub(y, hn::Set(tag, centre.y + f.y_per_x * dx));
      const auto dz = hn::Sub(z, hn::Add(hn::Set(tag, centre.z + f.z_per_x * dx - f.z_per_y * centre.y),
                                         hn::Mul(hn::Set(tag, f.z_per_y), y)));
      const auto used = hn::Add(hn::Set(tag, dx * dx * per_x), hn::Mul(hn::Mul(dy, dy), hn::Set(tag, 1 / f.var_y)));
      const auto distance = hn::MulAdd(hn::Mul(dz, dz), hn::Set(tag, 1 / f.var_z), used);
      hn::StoreU(hn::IfThenElseZero(hn::Le(distance, hn::Set(tag, kLimit)), falloff(tag, distance)), tag,
                 &shares[x * kSlice + lane]);
    }
  }
  float* corner = sums + (first.x * kBrickSide + first.y) * row_floats + first.z;
  for (int row = 0; row < kSlice; ++row) {
    float* values = corner + (row / kTileSide * kBrickSide + row % kTileSide) * row_floats;
    for (std::size_t z = 0; z < kTileSide; z += hn::Lanes(row_tag))
      hn::StoreU(hn::MulAdd(hn::LoadU(row_tag, &shares[row * kTileSide + z]), hn::Set(row_tag, f.peak),
                            hn::LoadU(row_tag, values + z)),
                 row_tag, values + z);
  }
}

// `sums` is a dense brick whose rows are `row_floats` long, which leaves room for a whole vector past a row's end.
void rasterise_brick(const Gaussian* gaussians, const std::uint32_t* chosen, std::size_t count, float voxel_m,
                     Vec3 origin, int row_floats, float* sums) {
  // Few rows cover more than eight voxels.
  const hn::CappedTag<float, 8> tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  constexpr int kLast = kBrickSide - 1;
  const auto steps = hn::Iota(tag, 0), limit = hn::Set(tag, kLimit);

  // Footprints are long chains of divisions, which overlap only if no mispredicted loop lies between them.
  std::array<Footprint, 32> batch;
  for (std::size_t i = 0; i < count; ++i) {
    if (i + batch.size() < count) __builtin_prefetch(gaussians + chosen[i + batch.size()]);
    for (std::size_t k = 0; i % batch.size() == 0 && k < std::min(batch.size(), count - i); ++k)
      batch[k] = footprint_of(gaussians[chosen[i + k]], voxel_m);
    const Footprint& f = batch[i % batch.size()];
    const Vec3 centre = f.centre - origin;
    if (fits_in_a_tile(f)) {
      rasterise_tile(f, centre, row_floats, sums);
      continue;
    }
    const float per_x = 1 / f.var_x, per_y = 1 / f.var_y;
    const auto per_z = hn::Set(tag, 1 / f.var_z), peak = hn::Set(tag, f.peak);
    const float reach_x = std::sqrt(kLimit * f.var_x);
    const int last_x = std::min(kLast, floor_int(centre.x + reach_x));

    const auto add_row = [&](float* row, int z, float centre_z, float used) HWY_ATTR {
      const auto dz = hn::Sub(hn::Add(steps, hn::Set(tag, static_cast<float>(z))), hn::Set(tag, centre_z));
      const auto distance = hn::MulAdd(hn::Mul(dz, dz), per_z, hn::Set(tag, used));
      const auto share = hn::IfThenElseZero(hn::Le(distance, limit), falloff(tag, distance));
      hn::StoreU(hn::MulAdd(share, peak, hn::LoadU(tag, row + z)), tag, row + z);
    };
    for (int x = std::max(0, ceil_int(centre.x - reach_x)); x <= last_x; ++x) {
      const float dx = x - centre.x, used_by_x = dx * dx * per_x, left = std::max(0.f, kLimit - used_by_x);
      const float centre_y = centre.y + f.y_per_x * dx, reach_y = std::sqrt(left * f.var_y);
      const float centre_z_at_0 = centre.z + f.z_per_x * dx - f.z_per_y * centre.y, reach_z = std::sqrt(left * f.var_z);
      const int last_y = std::min(kLast, floor_int(centre_y + reach_y));

      const bool is_narrow = 2 * reach_z < static_cast<float>(lanes - 1);
      for (int y = std::max(0, ceil_int(centre_y - reach_y)); y <= last_y; ++y) {
        const float dy = y - centre_y, centre_z = centre_z_at_0 + f.z_per_y * y, used = used_by_x + dy * dy * per_y;
        float* row = sums + (x * kBrickSide + y) * row_floats;
        const int first_z = std::max(0, static_cast<int>(centre_z - reach_z + 1));
        if (is_narrow) {
          add_row(row, std::min(first_z, kBrickSide), centre_z, used);
          continue;
        }
        const int last_z = std::min(kLast, static_cast<int>(centre_z + reach_z));
        for (int z = first_z; z <= last_z; z += lanes) add_row(row, z, centre_z, used);
      }
    }
  }
}

}  // namespace groundwork::collide::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace groundwork::collide {
HWY_EXPORT(rasterise_brick);
namespace {

constexpr int kRowFloats = kBrickSide + 8;

// Adds one leaf of a brick's sums to the field, and lists the leaves that touch its voxels at or above `level`.
void store_leaf(const float* sums, Coord leaf, float level, DensityField& field, std::vector<Coord>& touching) {
  const Coord first = (leaf & 3) * kLeafSide;
  const auto row_at = [&](int x, int y) {
    return sums + ((first.x + x) * kBrickSide + first.y + y) * kRowFloats + first.z;
  };
  std::array<float, kLeafSide> most_x{}, most_y{}, most_z{};
  for (int x = 0; x < kLeafSide; ++x) {
    for (int y = 0; y < kLeafSide; ++y) {
      const float* row = row_at(x, y);
      float most = 0;
      for (int z = 0; z < kLeafSide; ++z) {
        most_z[z] = std::max(most_z[z], row[z]);
        most = std::max(most, row[z]);
      }
      most_x[x] = std::max(most_x[x], most);
      most_y[y] = std::max(most_y[y], most);
    }
  }
  if (*std::max_element(most_z.begin(), most_z.end()) < level * kFaintestLeafLevels) return;

  float* values = field.touch_leaf(leaf);
  for (int x = 0; x < kLeafSide; ++x) {
    for (int y = 0; y < kLeafSide; ++y) {
      const float* row = row_at(x, y);
      for (int z = 0; z < kLeafSide; ++z) values[kLeafVoxels.index({x, y, z})] += row[z];
    }
  }
  const auto solid_sides = [&](int layer) {
    return Coord{most_x[layer] >= level, most_y[layer] >= level, most_z[layer] >= level};
  };
  for_cells({field.bricks() * 4}, leaf - solid_sides(0), leaf + solid_sides(kLeafSide - 1),
            [&](Coord other) { touching.push_back(other); });
}

}  // namespace

void deposit(std::span<const Gaussian> gaussians, const LeafFilter& wanted, float level, DensityField& field,
             const Box& within) {
  const Extent& bricks = field.bricks();
  const float voxel_m = field.voxel_m();
  std::vector<std::uint64_t> wanted_leaves(bricks.count(), 0);
  parallel_each(bricks.count(), [&](std::size_t brick) {
    const Coord first = bricks.at(brick) * 4;
    const Vec3 low = to_vec3(first) * (kLeafSide * voxel_m);
    if (!overlap_in_plan(within, {low, low + all_axes(kBrickSide * voxel_m)})) return;
    for (std::size_t slot = 0; slot < kBrickLeaves.count(); ++slot) {
      wanted_leaves[brick] |= std::uint64_t{wanted(first + kBrickLeaves.at(slot))} << slot;
    }
  });
  const Groups bins = bin_gaussians(gaussians, bricks, voxel_m * kBrickSide, footprint_margin(voxel_m),
                                    std::vector<bool>(wanted_leaves.begin(), wanted_leaves.end()));
  const std::vector<std::uint32_t> busy = bins.keys_in_use();

  std::vector<std::vector<Coord>> touching(busy.size());
  parallel_tasks(busy.size(), [&](std::size_t task) {
    const std::uint32_t brick = busy[task];
    std::vector<float> sums(std::size_t{kBrickSide} * kBrickSide * kRowFloats, 0);
    HWY_DYNAMIC_DISPATCH(rasterise_brick)
    (gaussians.data(), bins[brick].data(), bins[brick].size(), voxel_m,
     to_vec3(bricks.at(brick) * kBrickSide) - field.in_voxels({}), kRowFloats, sums.data());
    for (std::size_t slot = 0; slot < kBrickLeaves.count(); ++slot) {
      if ((wanted_leaves[brick] >> slot & 1) == 0) continue;
      store_leaf(sums.data(), bricks.at(brick) * 4 + kBrickLeaves.at(slot), level, field, touching[task]);
    }
  });
  for (const std::vector<Coord>& leaves : touching) {
    for (const Coord leaf : leaves) {
      if (field.leaf(leaf) == nullptr && wanted(leaf)) field.touch_leaf(leaf);
    }
  }
}

}  // namespace groundwork::collide
#endif
