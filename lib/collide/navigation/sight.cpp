#include "navigation/sight.h"

#include <atomic>

#include "parallel.h"

namespace groundwork::collide {
namespace {

using Word = std::uint64_t;

Word raised(const Word* column, int word) { return column[word] << 1 | (word > 0 ? column[word - 1] >> 63 : 0); }
Word lowered(const Word* column, int word, int words) {
  return column[word] >> 1 | (word + 1 < words ? column[word + 1] << 63 : 0);
}

// Sets bits from any thread. Returns those of them that were set already.
Word merge(Word& into, Word bits) {
  const std::atomic_ref<Word> shared(into);
  if ((bits & ~shared.load(std::memory_order_relaxed)) == 0) return bits;
  return bits & shared.fetch_or(bits, std::memory_order_relaxed);
}

void count_in(std::vector<BitGrid>& seen, int x, int y, int word, Word bits) {
  for (auto entry = seen.begin(); bits != 0 && entry != seen.end(); ++entry)
    bits = merge(entry->column(x, y)[word], bits);
}

// Carries level lines, and steep and shallow ones that rise and fall, across the grid by (dx, dy) a step, a whole
// column of each at a time.
GROUNDWORK_WIDE void sweep(const BitGrid& solid, const BitGrid& sources, int dx, int dy, std::vector<BitGrid>& seen) {
  const Extent& cells = solid.cells();
  const int words = solid.column_words(), stride = 5 * words;
  std::vector<Word> row((cells.y + 2) * static_cast<std::size_t>(stride)), last_row = row;
  for (int i = 0; i < cells.x; ++i) {
    const int x = dx < 0 ? cells.x - 1 - i : i;
    std::swap(row, last_row);
    for (int j = 0; j < cells.y; ++j) {
      const int y = dy < 0 ? cells.y - 1 - j : j;
      const Word* before = (dx == 0 ? row : last_row).data() + (y + 1 - dy) * stride;
      const Word *blocked = solid.column(x, y), *source = sources.column(x, y);
      Word* lines = row.data() + (y + 1) * stride;
      const bool shallow_steps = (dx == 0 ? y : x) % 3 == 0;
      for (int w = 0; w < words; ++w) {
        const std::array<Word, 5> carried{
            before[w], raised(before + words, w), lowered(before + 2 * words, w, words),
            shallow_steps ? raised(before + 3 * words, w) : before[3 * words + w],
            shallow_steps ? lowered(before + 4 * words, w, words) : before[4 * words + w]};
        if ((carried[0] | carried[1] | carried[2] | carried[3] | carried[4] | source[w]) == 0) {
          for (int slope = 0; slope < 5; ++slope) lines[slope * words + w] = 0;
          continue;
        }
        // By bit: at least one, two and three of these lines.
        std::array<Word, kMostSightCounts> counts{};
        for (int slope = 0; slope < 5; ++slope) {
          const Word line = lines[slope * words + w] = (carried[slope] | source[w]) & ~blocked[w];
          counts = {counts[0] | line, counts[1] | (counts[0] & line), counts[2] | (counts[1] & line)};
        }
        for (const Word bits : counts) count_in(seen, x, y, w, bits);
      }
    }
  }
}

void fill_gaps_with_a_source(const BitGrid& solid, const BitGrid& sources, int x, int y, BitGrid& seen) {
  const int top = solid.cells().z;
  for (int source = sources.next(x, y, 0, true); source < top;) {
    const int end = solid.next(x, y, source, true);
    int start = source;
    while (start > 0 && !solid.at({x, y, start - 1})) --start;
    for (int z = start; z < end; z = (z | 63) + 1) {
      const int count = std::min(end, (z | 63) + 1) - z;
      seen.column(x, y)[z >> 6] |= ~Word{0} >> (64 - count) << (z & 63);
    }
    source = sources.next(x, y, end + 1, true);
  }
}

}  // namespace

BitGrid solid_cells(const DensityField& field, float level) {
  BitGrid solid({field.bricks() * kBrickSide});
  const std::vector<Coord> leaves = field.leaves();
  parallel_ranges(leaves.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const Coord first = leaves[i] * kLeafSide;
      const float* values = field.leaf(leaves[i]);
      for (int row = 0; row < kLeafSide * kLeafSide; ++row) {
        Word bits = 0;
        for (int z = 0; z < kLeafSide; ++z) bits |= Word{values[row * kLeafSide + z] >= level} << z;
        merge(solid.column(first.x + row / kLeafSide, first.y + row % kLeafSide)[first.z >> 6], bits << (first.z & 63));
      }
    }
  });
  return solid;
}

std::vector<BitGrid> cells_in_sight(const BitGrid& solid, const BitGrid& sources, int entries) {
  std::vector<BitGrid> seen(entries, BitGrid(solid.cells()));
  parallel_tasks(solid.cells().x, [&](std::size_t x) {
    for (int y = 0; y < solid.cells().y; ++y) fill_gaps_with_a_source(solid, sources, x, y, seen[0]);
  });
  parallel_tasks(9, [&](std::size_t heading) {
    if (heading != 4) sweep(solid, sources, static_cast<int>(heading / 3) - 1, static_cast<int>(heading % 3) - 1, seen);
  });
  return seen;
}

void open_to_surfaces(const BitGrid& dense, BitGrid& cells) {
  const Extent& size = cells.cells();
  const int words = cells.column_words();
  BitGrid grown(size);
  for (const bool into_dense : {false, true}) {
    parallel_tasks(size.x, [&](std::size_t task) {
      const int x = static_cast<int>(task);
      // The rows before, at and after x, as one.
      std::vector<Word> rows((size.y + 2) * static_cast<std::size_t>(words)), around(words);
      for (int row = std::max(x - 1, 0); row <= std::min(x + 1, size.x - 1); ++row) {
        const Word *open = cells.column(row, 0), *core = dense.column(row, 0);
        for (int i = 0; i < size.y * words; ++i) rows[words + i] |= open[i] & ~core[i];
      }
      for (int y = 0; y < size.y; ++y) {
        for (int w = 0; w < words; ++w)
          around[w] = rows[y * words + w] | rows[(y + 1) * words + w] | rows[(y + 2) * words + w];
        for (int w = 0; w < words; ++w) {
          const Word beside = around[w] | raised(around.data(), w) | lowered(around.data(), w, words);
          grown.column(x, y)[w] = cells.column(x, y)[w] | (into_dense ? beside & dense.column(x, y)[w] : beside);
        }
      }
    });
    std::swap(cells, grown);
  }
}

void spread(const BitGrid& solid, int steps, BitGrid& cells) {
  const Extent& size = solid.cells();
  const int words = solid.column_words();
  BitGrid next(size);
  for (int step = 0; step < steps; ++step) {
    parallel_tasks(size.x, [&](std::size_t task) {
      const int x = static_cast<int>(task);
      for (int y = 0; y < size.y; ++y) {
        const Word *here = cells.column(x, y), *blocked = solid.column(x, y);
        const Word *west = cells.column(std::max(x - 1, 0), y), *east = cells.column(std::min(x + 1, size.x - 1), y);
        const Word *south = cells.column(x, std::max(y - 1, 0)), *north = cells.column(x, std::min(y + 1, size.y - 1));
        for (int w = 0; w < words; ++w) {
          const Word beside = west[w] | east[w] | south[w] | north[w] | raised(here, w) | lowered(here, w, words);
          next.column(x, y)[w] = here[w] | (beside & ~blocked[w]);
        }
      }
    });
    std::swap(cells, next);
  }
}

}  // namespace groundwork::collide
