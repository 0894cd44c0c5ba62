#include "field/brick_sums.h"

#include "field/footprint.h"
#include "field/leaf_masks.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "field/brick_sums.cpp"
#include <hwy/foreach_target.h>  // before highway.h
#include <hwy/highway.h>

#include "field/falloff-inl.h"

HWY_BEFORE_NAMESPACE();
namespace groundwork::collide::HWY_NAMESPACE {

constexpr float kLimit = kCutOffSigmas * kCutOffSigmas;
constexpr int kSide = BrickSums::kBundleSide, kRows = BrickSums::kBundleRows;
constexpr std::size_t kBatch = 32;

// The footprints of some Gaussians in a brick, in columns, so that the compiler works on many at once.
struct Footprints {
  template <typename T>
  using Column = std::array<T, kBatch>;
  Column<float> x, y, z, peak, per_x, per_y, per_z, y_per_z, x_per_y, x_per_z;
  Column<float> half_run;                  // along x, from the middle of a bundle's rows to past the ends of all
  std::array<Column<int>, 3> first, last;  // voxels
};

HWY_INLINE void find_footprints(const std::array<Gaussian, kBatch>& gaussians, float voxel_m, Vec3 origin,
                                Footprints& found) {
  for (std::size_t k = 0; k < kBatch; ++k) {
    const Footprint f = footprint_of(gaussians[k], voxel_m);
    const Vec3 centre = f.centre - origin;
    found.x[k] = centre.x, found.y[k] = centre.y, found.z[k] = centre.z, found.peak[k] = f.peak;
    found.per_x[k] = f.per_x, found.per_y[k] = f.per_y, found.per_z[k] = f.per_z;
    found.y_per_z[k] = f.y_per_z, found.x_per_y[k] = f.x_per_y, found.x_per_z[k] = f.x_per_z;
    found.half_run[k] = std::sqrt(kLimit / f.per_x) + (kSide - 1) / 2.f * (std::abs(f.x_per_y) + std::abs(f.x_per_z));
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      found.first[axis][k] = std::max(0, floor_int(centre[axis] - f.reach[axis]) + 1);
      found.last[axis][k] = std::min(kBrickSide - 1, floor_int(centre[axis] + f.reach[axis]));
    }
  }
}

HWY_INLINE void add_footprint(const Footprints& f, std::size_t k, Coord first, Coord last, float* sums) {
  static constexpr std::array<float, kRows> kYs{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3},
      kZs{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
  const hn::CappedTag<float, kRows> tag;
  const auto limit = hn::Set(tag, kLimit), peak = hn::Set(tag, f.peak[k]), per_x = hn::Set(tag, f.per_x[k]);
  // The same length for all bundles, so that the innermost loop is predicted.
  const int box_run = last.x + 1 - first.x, run = std::min(box_run, static_cast<int>(2 * f.half_run[k]) + 1);
  for (int bundle_y = first.y / kSide; bundle_y <= last.y / kSide; ++bundle_y) {
    for (int bundle_z = first.z / kSide; bundle_z <= last.z / kSide; ++bundle_z) {
      const float low_y = bundle_y * kSide - f.y[k], low_z = bundle_z * kSide - f.z[k];
      const float middle =
          f.x[k] + f.x_per_y[k] * (low_y + (kSide - 1) / 2.f) + f.x_per_z[k] * (low_z + (kSide - 1) / 2.f);
      const int start = std::clamp(static_cast<int>(middle - f.half_run[k] + 1), first.x, last.x + 1 - run);
      for (std::size_t lane = 0; lane < kRows; lane += hn::Lanes(tag)) {
        const auto y = hn::Add(hn::LoadU(tag, &kYs[lane]), hn::Set(tag, low_y));
        const auto z = hn::Add(hn::LoadU(tag, &kZs[lane]), hn::Set(tag, low_z));
        const auto off_y = hn::NegMulAdd(z, hn::Set(tag, f.y_per_z[k]), y);
        const auto used = hn::MulAdd(hn::Mul(off_y, off_y), hn::Set(tag, f.per_y[k]),
                                     hn::Mul(hn::Mul(z, z), hn::Set(tag, f.per_z[k])));
        if (run > 2 * kSide || last.y - first.y + last.z - first.z > 4 * kSide) {
          if (hn::AllFalse(tag, hn::Le(used, limit))) continue;
        }
        auto off_x = hn::NegMulAdd(y, hn::Set(tag, f.x_per_y[k]),
                                   hn::NegMulAdd(z, hn::Set(tag, f.x_per_z[k]), hn::Set(tag, start - f.x[k])));
        float* square = sums + BrickSums::start_of(bundle_y, bundle_z) + start * kRows + lane;
        for (int i = 0; i < run; ++i, square += kRows, off_x = hn::Add(off_x, hn::Set(tag, 1))) {
          const auto distance = hn::MulAdd(hn::Mul(off_x, off_x), per_x, used);
          const auto share = hn::IfThenElseZero(hn::Le(distance, limit), falloff(tag, distance));
          hn::Store(hn::MulAdd(share, peak, hn::Load(tag, square)), tag, square);
        }
      }
    }
  }
}

std::uint64_t add_gaussians(const Gaussian* gaussians, const std::uint32_t* chosen, std::size_t count, float voxel_m,
                            Vec3 origin, std::uint64_t wanted, float* sums) {
  std::uint64_t touched = 0;
  std::array<Gaussian, kBatch> batch;
  Footprints f;
  for (std::size_t done = 0; done < count; done += kBatch) {
    for (std::size_t k = 0; k < kBatch; ++k) batch[k] = gaussians[chosen[std::min(done + k, count - 1)]];
    find_footprints(batch, voxel_m, origin, f);
    for (std::size_t k = 0; k < std::min(kBatch, count - done); ++k) {
      __builtin_prefetch(gaussians + chosen[std::min(done + kBatch + k, count - 1)]);
      const Coord first{f.first[0][k], f.first[1][k], f.first[2][k]}, last{f.last[0][k], f.last[1][k], f.last[2][k]};
      if (((last.x - first.x) | (last.y - first.y) | (last.z - first.z)) < 0) continue;
      const std::uint64_t leaves = leaves_between(first >> 3, last >> 3);
      if ((leaves & wanted) == 0) continue;
      touched |= leaves;
      add_footprint(f, k, first, last, sums);
    }
  }
  return touched;
}

}  // namespace groundwork::collide::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace groundwork::collide {
HWY_EXPORT(add_gaussians);

std::uint64_t BrickSums::add(std::span<const Gaussian> gaussians, std::span<const std::uint32_t> chosen, float voxel_m,
                             Vec3 origin, std::uint64_t wanted) {
  return HWY_DYNAMIC_DISPATCH(add_gaussians)(gaussians.data(), chosen.data(), chosen.size(), voxel_m, origin, wanted,
                                             squares_->values.data());
}

std::array<float, kLeafVoxels.count()> BrickSums::take(Coord leaf) {
  std::array<float, kLeafVoxels.count()> values;
  for (int half_y = 0; half_y < 2; ++half_y) {
    for (int half_z = 0; half_z < 2; ++half_z) {
      float* squares =
          &squares_->values[start_of(2 * leaf.y + half_y, 2 * leaf.z + half_z) + leaf.x * kLeafSide * kBundleRows];
      for (int row = 0; row < kLeafSide * kBundleSide; ++row) {
        const Coord first{row / kBundleSide, half_y * kBundleSide + row % kBundleSide, half_z * kBundleSide};
        std::copy_n(squares + row * kBundleSide, kBundleSide, &values[kLeafVoxels.index(first)]);
      }
      std::fill_n(squares, kLeafSide * kBundleRows, 0.f);
    }
  }
  return values;
}

}  // namespace groundwork::collide
#endif
