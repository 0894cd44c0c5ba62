#include "navigation/bit_rows.h"

#include <bit>
#include <cstring>

#include "field/density_field.h"
#include "parallel.h"

namespace groundwork::collide {

std::vector<Word> joints_of(int columns, int column_words) {
  std::vector<Word> joints(static_cast<std::size_t>(columns) * column_words + 1, ~Word{0});
  for (std::size_t i = 0; i < joints.size(); i += column_words) joints[i] = 0;
  return joints;
}

void rewrite_rows(const BitGrid& grid, const std::function<void(int, const OldRows&)>& rewrite) {
  constexpr int kSlabRows = 16;
  const int rows = grid.cells().x;
  const std::size_t margin = grid.column_words(), count = grid.cells().y * margin, padded = count + 2 * margin;
  const auto copy_row = [&](int x, Word* to) {
    x >= 0 && x < rows ? std::copy_n(grid.column(x, 0), count, to) : std::fill_n(to, count, 0);
  };
  // The rows just before and after each slab, which other tasks change.
  const std::size_t slabs = (rows + kSlabRows - 1) / kSlabRows;
  ZeroedVector<Word> borders(2 * slabs * count);
  parallel_tasks(slabs, [&](std::size_t slab) {
    const int first = static_cast<int>(slab) * kSlabRows;
    copy_row(first - 1, &borders[2 * slab * count]);
    copy_row(first + kSlabRows, &borders[(2 * slab + 1) * count]);
  });
  parallel_ranges(slabs, 1, [&](std::size_t begin, std::size_t end) {
    std::vector<Word> room(5 * padded);
    const auto row = [&](int number) { return &room[number * padded + margin]; };
    std::copy_n(&borders[2 * begin * count], count, row(0));
    const int first = static_cast<int>(begin) * kSlabRows, last = std::min<int>(end * kSlabRows, rows) - 1;
    copy_row(first, row(1));
    for (int x = first; x <= last; ++x) {
      Word *before = row((x - first) % 3), *here = row((x - first + 1) % 3), *after = row((x - first + 2) % 3);
      if (x < last) {
        copy_row(x + 1, after);
      } else {
        std::copy_n(&borders[(2 * end - 1) * count], count, after);
      }
      rewrite(x, {before, here, after, row(3), row(4)});
    }
  });
}

// Each column of a leaf is one byte of the grid.
GROUNDWORK_WIDE void mark_leaf(Coord leaf, const float* values, float level, BitGrid& grid) {
  static_assert(std::endian::native == std::endian::little && kLeafSide == 8);
  std::array<std::uint8_t, kLeafVoxels.count()> flags;
  std::uint8_t any = 0;
  for (std::size_t i = 0; i < flags.size(); ++i) any |= flags[i] = values[i] >= level;
  if (any == 0) return;
  const std::size_t column_bytes = grid.column_words() * sizeof(Word);
  for (int x = 0; x < kLeafSide; ++x) {
    auto* bytes = reinterpret_cast<std::uint8_t*>(grid.column(leaf.x * kLeafSide + x, leaf.y * kLeafSide)) + leaf.z;
    for (int y = 0; y < kLeafSide; ++y) {
      Word eight = 0;
      std::memcpy(&eight, &flags[kLeafVoxels.index({x, y, 0})], sizeof eight);
      bytes[y * column_bytes] |= eight * 0x0102040810204080 >> 56;  // gathers the lowest bit of each byte
    }
  }
}

}  // namespace groundwork::collide
