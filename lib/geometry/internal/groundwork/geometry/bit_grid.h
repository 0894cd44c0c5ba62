#pragma once

#include <cstdint>

#include "groundwork/geometry/grid.h"
#include "groundwork/geometry/zeroed_vector.h"

namespace groundwork {

// A dense grid of bits. Each vertical column is a run of whole words, lowest bit lowest.
class BitGrid {
 public:
  BitGrid() = default;
  explicit BitGrid(Extent cells)
      : cells_(cells), column_words_((cells.z + 63) / 64), words_(std::size_t{1} * cells.x * cells.y * column_words_) {}

  const Extent& cells() const { return cells_; }
  int column_words() const { return column_words_; }
  // The columns of one x follow each other.
  std::uint64_t* column(int x, int y) { return words_.data() + offset(x, y); }
  const std::uint64_t* column(int x, int y) const { return words_.data() + offset(x, y); }

  // False outside the grid.
  bool at(Coord cell) const {
    return cells_.contains(cell) && (column(cell.x, cell.y)[cell.z >> 6] >> (cell.z & 63) & 1) != 0;
  }
  void set(Coord cell) { column(cell.x, cell.y)[cell.z >> 6] |= std::uint64_t{1} << (cell.z & 63); }
  // Sets the cells of a column from `z` up to, but without, `end`.
  void fill(int x, int y, int z, int end) {
    for (; z < end; z = (z | 63) + 1) {
      const int count = std::min(end, (z | 63) + 1) - z;
      column(x, y)[z >> 6] |= ~std::uint64_t{0} >> (64 - count) << (z & 63);
    }
  }

  // The first cell from z upward that holds `value`; cells().z if there is none.
  int next(int x, int y, int z, bool value) const {
    const std::uint64_t flip = value ? 0 : ~std::uint64_t{0};
    for (; z < cells_.z; z = (z | 63) + 1) {
      const std::uint64_t ahead = (column(x, y)[z >> 6] ^ flip) >> (z & 63);
      if (ahead != 0) return std::min(cells_.z, z + __builtin_ctzll(ahead));
    }
    return cells_.z;
  }
  // Whether any cell from `low` to `high`, both included, is set.
  bool any(Coord low, Coord high) const {
    for (int x = std::max(low.x, 0); x <= std::min(high.x, cells_.x - 1); ++x) {
      for (int y = std::max(low.y, 0); y <= std::min(high.y, cells_.y - 1); ++y) {
        if (next(x, y, std::max(low.z, 0), true) <= std::min(high.z, cells_.z - 1)) return true;
      }
    }
    return false;
  }

 private:
  std::size_t offset(int x, int y) const { return (static_cast<std::size_t>(x) * cells_.y + y) * column_words_; }

  Extent cells_;
  int column_words_ = 0;
  ZeroedVector<std::uint64_t> words_;
};

}  // namespace groundwork
