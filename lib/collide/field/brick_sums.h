#pragma once

#include <memory>
#include <span>

#include "field/density_field.h"
#include "field/gaussian.h"

namespace groundwork::collide {

// The density in one brick, while a thread sums it up. It lies in bundles of 4 x 4 rows along x, so that a vector holds
// a square of voxels, which fits a splat far better than a row does.
class BrickSums {
 public:
  static constexpr int kBundleSide = 4, kBundleRows = kBundleSide * kBundleSide, kBundles = kBrickSide / kBundleSide;
  struct alignas(64) Squares {
    std::array<float, kBrickSide * kBrickSide * kBrickSide> values;
  };
  // Where a bundle's square at x = 0 starts. Those of the next x follow it.
  static constexpr int start_of(int bundle_y, int bundle_z) {
    return (bundle_y * kBundles + bundle_z) * kBrickSide * kBundleRows;
  }

  // `origin` is the place of the brick's first voxel, in voxels. Gaussians that reach no `wanted` leaf are skipped.
  // Returns the leaves that may have changed.
  std::uint64_t add(std::span<const Gaussian> gaussians, std::span<const std::uint32_t> chosen, float voxel_m,
                    Vec3 origin, std::uint64_t wanted);
  // Gives a leaf's values in their usual order, and leaves zeros behind.
  std::array<float, kLeafVoxels.count()> take(Coord leaf);

 private:
  std::unique_ptr<Squares> squares_ = std::make_unique<Squares>();
};

}  // namespace groundwork::collide
