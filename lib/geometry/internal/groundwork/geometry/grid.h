#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "groundwork/geometry/boxes.h"

namespace groundwork {

// The place of a cell in a 3D grid.
struct Coord {
  int x = 0, y = 0, z = 0;

  friend constexpr bool operator==(const Coord&, const Coord&) = default;
  friend constexpr Coord operator+(Coord a, Coord b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Coord operator-(Coord a, Coord b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr Coord operator*(Coord a, int s) { return {a.x * s, a.y * s, a.z * s}; }
  friend constexpr Coord operator>>(Coord a, int bits) { return {a.x >> bits, a.y >> bits, a.z >> bits}; }
  friend constexpr Coord operator&(Coord a, int mask) { return {a.x & mask, a.y & mask, a.z & mask}; }
};

// std::floor is a library call without SSE4.1, which a portable build can't assume.
constexpr int floor_int(float value) {
  const int whole = static_cast<int>(value);
  return whole - (value < static_cast<float>(whole));
}
constexpr int ceil_int(float value) { return -floor_int(-value); }
constexpr Coord floor_int(Vec3 v) { return {floor_int(v.x), floor_int(v.y), floor_int(v.z)}; }
constexpr Coord nearest_int(Vec3 v) { return floor_int(v + Vec3{0.5f, 0.5f, 0.5f}); }
constexpr Vec3 to_vec3(Coord v) { return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)}; }

// The size of a 3D array whose Z index runs fastest.
struct Extent : Coord {
  constexpr std::size_t count() const { return static_cast<std::size_t>(x) * y * z; }
  constexpr bool contains(Coord at) const {
    return static_cast<unsigned>(at.x) < static_cast<unsigned>(x) &&
           static_cast<unsigned>(at.y) < static_cast<unsigned>(y) &&
           static_cast<unsigned>(at.z) < static_cast<unsigned>(z);
  }
  constexpr std::size_t index(Coord at) const { return (static_cast<std::size_t>(at.x) * y + at.y) * z + at.z; }
  constexpr Coord at(std::size_t index) const {
    return {static_cast<int>(index / z / y), static_cast<int>(index / z % y), static_cast<int>(index % z)};
  }
  constexpr Coord clamp(Coord at) const {
    return {std::clamp(at.x, 0, x - 1), std::clamp(at.y, 0, y - 1), std::clamp(at.z, 0, z - 1)};
  }
};

// Enough cells of that size to hold every point from the origin to `size`.
constexpr Extent extent_covering(Vec3 size, float cell) { return {floor_int(size / cell) + Coord{1, 1, 1}}; }

// Visits the cells from `low` to `high`, both included, that lie in the extent.
template <typename Visit>
void for_cells(const Extent& extent, Coord low, Coord high, const Visit& visit) {
  for (int x = std::max(low.x, 0); x <= std::min(high.x, extent.x - 1); ++x) {
    for (int y = std::max(low.y, 0); y <= std::min(high.y, extent.y - 1); ++y) {
      for (int z = std::max(low.z, 0); z <= std::min(high.z, extent.z - 1); ++z) visit(Coord{x, y, z});
    }
  }
}

}  // namespace groundwork
