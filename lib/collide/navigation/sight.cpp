#include "navigation/sight.h"

#include "navigation/bit_rows.h"
#include "parallel.h"

namespace groundwork::collide {
namespace {

// Lines of one heading that start in neighbouring columns. Bands share no cell, so each is a task.
constexpr int kBandColumns = 32;
// Level lines, and steep and shallow ones that rise and fall.
constexpr int kSlopes = 5, kShallowRunCells = 3;

struct SightGrids {
  const BitGrid &solid, &sources;
  BitGrid &once, &twice;
};

// Takes `count` words of lines one step on, and counts them in. `last` holds the slopes' lines, `stride` words apart.
template <bool kShallowStep>
void carry(int count, const Word* __restrict last, std::ptrdiff_t stride, const Word* __restrict joints,
           const Word* __restrict blocked, const Word* __restrict source, Word* __restrict level, Word* __restrict up,
           Word* __restrict down, Word* __restrict shallow_up, Word* __restrict shallow_down, Word* __restrict once,
           Word* __restrict twice) {
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    Word one = once[i], two = twice[i];
    const auto passed = [&, from = source[i], open = ~blocked[i]](Word carried) {
      const Word line = (carried | from) & open;
      two |= one & line;
      one |= line;
      return line;
    };
    level[i] = passed(last[i]);
    up[i] = passed(raised(last + stride, joints, i));
    down[i] = passed(lowered(last + 2 * stride, joints, i));
    shallow_up[i] = passed(kShallowStep ? raised(last + 3 * stride, joints, i) : last[3 * stride + i]);
    shallow_down[i] = passed(kShallowStep ? lowered(last + 4 * stride, joints, i) : last[4 * stride + i]);
    once[i] = one;
    twice[i] = two;
  }
}

// The lines of a band on their way across the grid.
class Band {
 public:
  explicit Band(const SightGrids& grids)
      : grids_(grids),
        words_(grids.solid.column_words()),
        stride_(kBandColumns * words_),
        joints_(joints_of(kBandColumns, words_)),
        last_(kSlopes * stride_ + 1),
        next_(last_) {}

  // Takes the lines of `columns` lanes into as many columns, from (x, y) along y. `step` is where they are on their
  // way.
  void enter(int lane, int columns, int x, int y, int step) {
    Word* next = next_.data() + lane * words_;
    const auto carry_on = [&](auto is_shallow_step) {
      carry<is_shallow_step()>(columns * words_, last_.data() + lane * words_, stride_, joints_.data(),
                               grids_.solid.column(x, y), grids_.sources.column(x, y), next, next + stride_,
                               next + 2 * stride_, next + 3 * stride_, next + 4 * stride_, grids_.once.column(x, y),
                               grids_.twice.column(x, y));
    };
    step % kShallowRunCells == 0 ? carry_on(std::true_type()) : carry_on(std::false_type());
  }
  void end_step() { std::swap(last_, next_); }

  // Rows lie too far apart for the processor to foresee.
  void prefetch(int columns, int x, int y) const {
    for (const BitGrid* grid :
         std::array<const BitGrid*, 4>{&grids_.solid, &grids_.sources, &grids_.once, &grids_.twice}) {
      for (int i = 0; i < columns * words_; i += 8) __builtin_prefetch(grid->column(x, y) + i);
    }
  }

 private:
  SightGrids grids_;
  int words_;
  std::ptrdiff_t stride_;
  std::vector<Word> joints_, last_, next_;
};

// There and back along x, and `y_per_x` sideways a step. The band is at `first_y` where x is 0.
GROUNDWORK_WIDE void sweep_along_x(const SightGrids& grids, int first_y, int y_per_x) {
  const Extent& cells = grids.solid.cells();
  const auto ys_at = [&](int x) {
    const int y = first_y + y_per_x * x;
    return std::pair(std::max(y, 0), x >= 0 && x < cells.x ? std::min(y + kBandColumns, cells.y) : 0);
  };
  for (const int dx : {1, -1}) {
    Band band(grids);
    for (int x = dx > 0 ? 0 : cells.x - 1; x >= 0 && x < cells.x; x += dx) {
      if (const auto [y, end] = ys_at(x + 2 * dx); y < end) band.prefetch(end - y, x + 2 * dx, y);
      if (const auto [y, end] = ys_at(x); y < end) band.enter(y - first_y - y_per_x * x, end - y, x, y, x);
      band.end_step();
    }
  }
}

// There and back along y, in `rows` rows.
GROUNDWORK_WIDE void sweep_along_y(const SightGrids& grids, int first_x, int rows) {
  const Extent& cells = grids.solid.cells();
  for (const int dy : {1, -1}) {
    Band band(grids);
    for (int y = dy > 0 ? 0 : cells.y - 1; y >= 0 && y < cells.y; y += dy) {
      for (int lane = 0; lane < rows; ++lane) band.enter(lane, 1, first_x + lane, y, y);
      band.end_step();
    }
  }
}

void fill_gaps_with_a_source(const BitGrid& solid, const BitGrid& sources, int x, int y, BitGrid& seen) {
  const int top = solid.cells().z;
  for (int source = sources.next(x, y, 0, true); source < top;) {
    const int end = solid.next(x, y, source, true);
    int start = source;
    while (start > 0 && !solid.at({x, y, start - 1})) --start;
    seen.fill(x, y, start, end);
    source = sources.next(x, y, end + 1, true);
  }
}

}  // namespace

BitGrid solid_cells(const DensityField& field, float level) {
  BitGrid solid({field.bricks() * kBrickSide});
  const std::vector<Coord> leaves = field.leaves();
  parallel_ranges(leaves.size(), 64, [&](std::size_t begin, std::size_t end) {
    for_range(begin, end, [&](std::size_t i) { mark_leaf(leaves[i], field.leaf(leaves[i]), level, solid); });
  });
  return solid;
}

std::vector<BitGrid> cells_in_sight(const BitGrid& solid, const BitGrid& sources, int entries) {
  const Extent& cells = solid.cells();
  std::vector<BitGrid> seen;
  seen.reserve(kMostSightCounts);
  for (int i = 0; i < kMostSightCounts; ++i) seen.emplace_back(cells);
  const SightGrids grids{solid, sources, seen[0], seen[1]};
  // A few rows at a time keep a step from waiting for the one before.
  constexpr int kRows = 2;
  parallel_ranges((cells.x + kRows - 1) / kRows, 4, [&](std::size_t begin, std::size_t end) {
    for (int first = begin * kRows; first < static_cast<int>(end) * kRows; first += kRows) {
      const int rows = std::min(kRows, cells.x - first);
      for (int x = first; x < first + rows; ++x) {
        for (int y = 0; y < cells.y; ++y) fill_gaps_with_a_source(solid, sources, x, y, grids.once);
      }
      sweep_along_y(grids, first, rows);
    }
  });
  for (const int y_per_x : {-1, 0, 1}) {
    const int lowest_y = y_per_x > 0 ? -cells.x : 0, lines = cells.y + std::abs(y_per_x) * cells.x;
    parallel_tasks((lines + kBandColumns - 1) / kBandColumns, [&](std::size_t band) {
      sweep_along_x(grids, lowest_y + static_cast<int>(band) * kBandColumns, y_per_x);
    });
  }
  seen.resize(entries);
  return seen;
}

void open_to_surfaces(const BitGrid& dense, BitGrid& cells) {
  const Extent& size = cells.cells();
  const std::ptrdiff_t words = cells.column_words(), count = size.y * words;
  const std::vector<Word> joints = joints_of(size.y, words);
  for (const Word into_any : {~Word{0}, Word{0}}) {
    rewrite_rows(cells, [&](int x, const OldRows& old) {
      const Word *core_before = dense.column(std::max(x - 1, 0), 0), *core = dense.column(x, 0),
                 *core_after = dense.column(std::min(x + 1, size.x - 1), 0), *joint = joints.data();
      const Word *before = old.before, *here = old.here, *after = old.after;
      Word *along_x = old.scratch, *around = old.more_scratch, *grown = cells.column(x, 0);
      for_words(count, [=](std::ptrdiff_t i) {
        along_x[i] = (before[i] & ~core_before[i]) | (here[i] & ~core[i]) | (after[i] & ~core_after[i]);
      });
      for_words(count, [=](std::ptrdiff_t i) { around[i] = along_x[i - words] | along_x[i] | along_x[i + words]; });
      for_words(count, [=](std::ptrdiff_t i) {
        grown[i] |= (around[i] | raised(around, joint, i) | lowered(around, joint, i)) & (core[i] | into_any);
      });
    });
  }
}

void spread(const BitGrid& solid, int steps, BitGrid& cells) {
  const std::ptrdiff_t words = cells.column_words(), count = cells.cells().y * words;
  const std::vector<Word> joints = joints_of(cells.cells().y, words);
  for (int step = 0; step < steps; ++step) {
    rewrite_rows(cells, [&](int x, const OldRows& old) {
      for_words(count, [old, words, joint = joints.data(), blocked = solid.column(x, 0),
                        grown = cells.column(x, 0)](std::ptrdiff_t i) {
        const Word beside = old.before[i] | old.after[i] | old.here[i - words] | old.here[i + words];
        grown[i] |= (beside | raised(old.here, joint, i) | lowered(old.here, joint, i)) & ~blocked[i];
      });
    });
  }
}

}  // namespace groundwork::collide
