#pragma once

#include "field/density_field.h"

namespace groundwork::collide {

// A bit for each voxel of a leaf: word x, bit 8 y + z.
using Mask = std::array<std::uint64_t, kLeafSide>;
inline constexpr std::uint64_t kFirstZ = 0x0101010101010101, kLastZ = kFirstZ << 7;

inline Mask solid_voxels(const float* values, float level) {
  Mask mask;
  for (int x = 0; x < kLeafSide; ++x) {
    std::array<std::uint32_t, 2> halves{};  // as wide as the values, which lets the compiler use vectors
    for (int half = 0; half < 2; ++half) {
#pragma GCC unroll 1
      for (int bit = 0; bit < 32; ++bit)
        halves[half] |= std::uint32_t{is_solid(values[64 * x + 32 * half + bit], level)} << bit;
    }
    mask[x] = std::uint64_t{halves[1]} << 32 | halves[0];
  }
  return mask;
}

// A bit for each leaf of a brick from `low` to `high`, which lie within it and are included.
constexpr std::uint64_t leaves_between(Coord low, Coord high) {
  const auto run = [](int first, int last, int bits) {
    return (std::uint64_t{2} << (bits * (last + 1) - 1)) - (std::uint64_t{1} << bits * first);
  };
  return run(low.x, high.x, 16) & run(low.y, high.y, 4) * 0x0001000100010001 &
         run(low.z, high.z, 1) * 0x1111111111111111;
}

inline constexpr std::uint32_t kNoLeaf = ~0u;

// A field's leaves, numbered brick by brick.
class LeafNumbers {
 public:
  explicit LeafNumbers(const DensityField& field)
      : places_(field.leaves()), bricks_(field.bricks()), firsts_(bricks_.count(), kNoLeaf) {
    for (std::uint32_t i = 0; i < places_.size(); ++i) {
      std::uint32_t& first = firsts_[bricks_.index(places_[i] >> 2)];
      if (first == kNoLeaf) {
        first = slots_.size();
        slots_.resize(slots_.size() + kBrickLeaves.count(), kNoLeaf);
      }
      slots_[first + kBrickLeaves.index(places_[i] & 3)] = i;
    }
  }

  const std::vector<Coord>& places() const { return places_; }
  std::uint32_t of(Coord place) const {
    const std::uint32_t first = bricks_.contains(place >> 2) ? firsts_[bricks_.index(place >> 2)] : kNoLeaf;
    return first == kNoLeaf ? kNoLeaf : slots_[first + kBrickLeaves.index(place & 3)];
  }

 private:
  std::vector<Coord> places_;
  Extent bricks_;
  std::vector<std::uint32_t> firsts_, slots_;  // by brick, its first slot; and the leaves of each
};

}  // namespace groundwork::collide
