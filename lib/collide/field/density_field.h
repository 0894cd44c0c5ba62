#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "groundwork/geometry/grid.h"

namespace groundwork::collide {

// A leaf is OpenVDB's: 8 x 8 x 8 voxels. A brick, the unit of parallel work, is 4 x 4 x 4 leaves.
inline constexpr int kLeafSide = 8;
inline constexpr int kBrickSide = 32;
inline constexpr Extent kLeafVoxels{{kLeafSide, kLeafSide, kLeafSide}};
inline constexpr Extent kBrickLeaves{{4, 4, 4}};

// A negative value marks air that nobody sees into. It counts as solid, so that it gets no surfaces.
constexpr bool is_solid(float value, float level) { return (value >= level) | (value < 0); }

// Optical depth a voxel, in a sparse OpenVDB grid. Voxel (i, j, k) is centred on (i, j, k) * voxel_m, plus
// offset_m on each axis.
// A table of the leaves' buffers spares the other stages OpenVDB's headers and its tree walks.
class DensityField {
 public:
  // Covers the origin to `size_m`. The offset is under half of a voxel.
  DensityField(Vec3 size_m, float voxel_m, float offset_m = 0);
  DensityField(DensityField&&) noexcept;
  DensityField& operator=(DensityField&&) noexcept;
  ~DensityField();

  float voxel_m() const { return voxel_m_; }
  Vec3 centre_of(Coord voxel) const { return to_vec3(voxel) * voxel_m_ + all_axes(offset_m_); }
  Vec3 in_voxels(Vec3 point) const { return (point - all_axes(offset_m_)) / voxel_m_; }
  const Extent& bricks() const { return bricks_; }

  // Null where there is no leaf.
  const float* leaf(Coord at) const {
    if (!bricks_.contains(at >> 2)) return nullptr;
    const auto& brick = table_[bricks_.index(at >> 2)];
    return brick ? (*brick)[kBrickLeaves.index(at & 3)] : nullptr;
  }
  float at(Coord voxel) const {
    const float* values = leaf(voxel >> 3);
    return values != nullptr ? values[kLeafVoxels.index(voxel & 7)] : 0;
  }
  // The same look-up in two halves, of which the first has no branches.
  struct Address {
    std::uint32_t brick, within;  // the brick is past the last if the voxel lies outside
  };
  Address address_of(Coord voxel) const {
    const auto is_within = [](int at, int size) {
      return static_cast<std::uint32_t>(static_cast<unsigned>(at) < static_cast<unsigned>(size));
    };
    const Coord brick = voxel >> 5, leaf = voxel >> 3 & 3, in = voxel & 7;
    const std::uint32_t inside =
        is_within(brick.x, bricks_.x) & is_within(brick.y, bricks_.y) & is_within(brick.z, bricks_.z);
    return {((static_cast<std::uint32_t>(brick.x) * bricks_.y + brick.y) * bricks_.z + brick.z) | (inside - 1),
            static_cast<std::uint32_t>(leaf.x << 13 | leaf.y << 11 | leaf.z << 9 | in.x << 6 | in.y << 3 | in.z)};
  }
  const float* find(Address address) const {
    if (address.brick >= table_.size() || !table_[address.brick]) return nullptr;
    const float* values = (*table_[address.brick])[address.within >> 9];
    return values != nullptr ? values + (address.within & 511) : nullptr;
  }
  // Brick by brick.
  std::vector<Coord> leaves() const;

  // The leaf's values, zero if it is new. Threads may call this at once for different bricks.
  float* touch_leaf(Coord at);

  struct Named {
    std::string name;
    const DensityField* field;
  };
  // Writes a .vdb file with a fog volume for each field, placed by `to_stored`.
  static void save(const std::filesystem::path& path, const std::vector<Named>& fields, const Transform& to_stored);

 private:
  struct Grid;

  float voxel_m_, offset_m_;
  Extent bricks_;
  std::unique_ptr<Grid> grid_;
  std::vector<std::unique_ptr<std::array<float*, kBrickLeaves.count()>>> table_;
};

}  // namespace groundwork::collide
