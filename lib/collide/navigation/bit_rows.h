// The columns of a BitGrid that share an x make one row of words. Loops over a whole row are vectorised, which those
// over the few words of a column are not.
#pragma once

#include <functional>

#include "groundwork/geometry/bit_grid.h"
#include "wide.h"

namespace groundwork::collide {

using Word = std::uint64_t;

// For each word of a row, and one more: all ones if it is in the same column as the word before it.
std::vector<Word> joints_of(int columns, int column_words);

// Word i of a row whose columns have moved up or down by a cell. They read the words beside it too.
inline Word raised(const Word* row, const Word* joints, std::ptrdiff_t i) {
  return row[i] << 1 | (row[i - 1] >> 63 & joints[i]);
}
inline Word lowered(const Word* row, const Word* joints, std::ptrdiff_t i) {
  return row[i] >> 1 | (row[i + 1] << 63 & joints[i + 1]);
}

// The work is taken by value, so that the compiler knows that the words don't overlap it.
template <typename Work>
GROUNDWORK_WIDE void for_words(std::ptrdiff_t count, Work work) {
  for (std::ptrdiff_t i = 0; i < count; ++i) work(i);
}

// Each has an empty column beyond either end. Rows outside the grid are empty.
struct OldRows {
  const Word *before, *here, *after;
  Word *scratch, *more_scratch;
};

// Calls rewrite(x, rows) for each x, on all threads. It may change row x, since it gets the rows as they were at first.
void rewrite_rows(const BitGrid& grid, const std::function<void(int x, const OldRows&)>& rewrite);

// Sets the cells of a leaf whose values reach `level`. Threads may do so at once for different leaves.
void mark_leaf(Coord leaf, const float* values, float level, BitGrid& grid);

}  // namespace groundwork::collide
