#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

// In 2D, x runs right, y runs down and z is 0. In 3D the axes are right-handed, with z up.
namespace groundwork::tiles {

using Int3 = std::array<int, 3>;

// The sides of a cell are numbered in this order, so `side ^ 1` is the opposite one and `side / 2` the axis.
inline constexpr std::array<const char*, 6> kSideNames{"-x", "+x", "-y", "+y", "-z", "+z"};

constexpr std::size_t volume(Int3 size) { return static_cast<std::size_t>(size[0]) * size[1] * size[2]; }

// x runs fastest, then y.
constexpr std::size_t index_of(Int3 at, Int3 size) {
  return (static_cast<std::size_t>(at[2]) * size[1] + at[1]) * size[0] + at[0];
}

constexpr Int3 place_of(std::size_t index, Int3 size) {
  return {static_cast<int>(index % size[0]), static_cast<int>(index / size[0] % size[1]),
          static_cast<int>(index / size[0] / size[1])};
}

// "3,4" in two dimensions, "3,4,5" in three.
inline std::string text_of(Int3 at, int dimensions, const std::string& between = ",") {
  const std::string flat = std::to_string(at[0]) + between + std::to_string(at[1]);
  return dimensions == 2 ? flat : flat + between + std::to_string(at[2]);
}

// A box of cells: `low` is inside, and `end` is one past the last on each axis.
struct Region {
  Int3 low{}, end{};

  constexpr Int3 size() const { return {end[0] - low[0], end[1] - low[1], end[2] - low[2]}; }
  constexpr bool contains(Int3 at) const {
    return at[0] >= low[0] && at[0] < end[0] && at[1] >= low[1] && at[1] < end[1] && at[2] >= low[2] && at[2] < end[2];
  }
};

template <typename Visit>
void for_each_cell(const Region& region, const Visit& visit) {
  for (int z = region.low[2]; z < region.end[2]; ++z) {
    for (int y = region.low[1]; y < region.end[1]; ++y) {
      for (int x = region.low[0]; x < region.end[0]; ++x) visit(Int3{x, y, z});
    }
  }
}

// Red in the lowest byte, then green, blue and alpha. 0 is empty.
using Colour = std::uint32_t;

// Voxels, or one layer of pixels.
struct Raster {
  Int3 size{};
  std::vector<Colour> colours;

  Raster() = default;
  explicit Raster(Int3 size) : size(size), colours(volume(size)) {}

  Colour& operator[](Int3 at) { return colours[index_of(at, size)]; }
  Colour operator[](Int3 at) const { return colours[index_of(at, size)]; }
  friend bool operator==(const Raster&, const Raster&) = default;
};
using Block = Raster;  // its name in release 0.1

}  // namespace groundwork::tiles
