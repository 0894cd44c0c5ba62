// The fast fill: row by row from the baked neighbourhoods, with real arc consistency only at dead ends.
#pragma once

#include "set/orientation.h"
#include "solve/board.h"

namespace groundwork::tiles {

template <int W>
class Scan {
 public:
  Scan(Board<W>& board, const Neighbourhoods& baked)
      : board_(board),
        rules_(board.rules),
        world_(board.world),
        baked_(baked),
        width_(world_.size[0]),
        middle_(board.middle_axis()),
        levels_(world_.size[middle_]),
        slab_(static_cast<std::size_t>(width_) * levels_ * rules_.words()),
        slab_passes_(levels_) {}

  // False if the repairs take too long.
  bool fill(double effort) {
    bool filled = true;
    const std::uint64_t start = board_.work();
    std::uint64_t cells = 0;
    board_.for_each_in_scan_order({{}, {1, world_.size[1], world_.size[2]}}, [&](Int3 row) {
      cells += width_;
      work_limit_ = start + static_cast<std::uint64_t>(effort * (kSpareWork + kWorkPerCell * cells));
      filled = filled && fill_row(row);
    });
    return filled;
  }

 private:
  static constexpr std::uint64_t kSpareWork = 300'000, kWorkPerCell = 100;

  // What the tiles of an earlier row say about the cells `shift` further along in this one.
  struct Pass {
    const TileId* tiles;
    const Word* table;  // by tile
    int shift;
    int inset;  // the table doesn't hold for this many tiles at each end of their row
  };

  // The largest table whose box fits the world around the row, if any does.
  const NeighbourhoodTable* table_for(Int3 row) const {
    for (const NeighbourhoodTable& table : baked_.tables) {
      const auto fits = [&](int axis) {
        return world_.wrap[axis] ||
               (row[axis] + table.box.low[axis] >= 0 && row[axis] + table.box.end[axis] <= world_.size[axis]);
      };
      if (fits(1) && fits(2)) return &table;
    }
    return nullptr;
  }

  const TileId* filled_row(Int3 row) const {
    if (!Region{{}, world_.size}.contains(row)) return nullptr;
    const TileId* tiles = &world_.cells[index_of(row, world_.size)];
    return tiles[0] == kNoTile ? nullptr : tiles;
  }

  // From the filled rows of the row's own slab, or from those of the other slabs.
  void plan_passes(Int3 row, bool own_slab, std::vector<Pass>& passes) const {
    passes.clear();
    const auto source_at = [&](Int3 source) {
      return (source[3 - middle_] == row[3 - middle_]) == own_slab ? filled_row(source) : nullptr;
    };
    for (int side = 2; side < 6; ++side) {
      const auto next = neighbour_in(world_, row, side);
      const TileId* tiles = next ? source_at(*next) : nullptr;
      if (tiles) passes.push_back({tiles, rules_.set().neighbours(0, side ^ 1), 0, 0});
    }
    const Region& box = baked_.tables[0].box;
    for_each_cell({{0, box.low[1], box.low[2]}, {1, box.end[1], box.end[2]}}, [&](Int3 offset) {
      const Int3 source = difference(row, offset);
      const TileId* tiles = source_at(source);
      const NeighbourhoodTable* table = tiles ? table_for(source) : nullptr;
      if (!table || !table->box.contains(offset)) return;
      for (int shift = -baked_.radius; shift <= baked_.radius; ++shift) {
        passes.push_back({tiles, table->options({shift, offset[1], offset[2]}, 0), shift, baked_.radius});
      }
    });
  }

  Word* options(int level, int x) { return &slab_[(static_cast<std::size_t>(level) * width_ + x) * rules_.words()]; }

  // Here and below, `from` to `end - 1` are the cells of a row, and `level` is the row's place in the slab.
  void apply(const std::vector<Pass>& passes, int level, int from, int end) {
    const int words = rules_.words();
    Word* __restrict out = options(level, 0);
    for (const Pass& pass : passes) {
      const int last = std::min(end, width_ - pass.inset + pass.shift);
      const Word* __restrict table = pass.table;
      for (int x = std::max(from, pass.inset + pass.shift); x < last; ++x) {
        const std::size_t tile = pass.tiles[x - pass.shift];
        for (int w = 0; w < words; ++w) out[std::size_t(x) * words + w] &= table[tile * words + w];
      }
    }
  }

  // From right to left, so that whatever is picked can be followed to the end of the row.
  void sweep(int level, int from, int end) {
    typename Rules<W>::Set support;
    for (int x = std::min(end, width_ - 1) - 1; x >= from; --x) {
      rules_.support(options(level, x + 1), 0, support.data());
      rules_.intersect_if_any(options(level, x), support.data());
    }
  }

  // Works out what the other slabs leave of the rows from `top` down to `row`, each with support in the one above.
  void gather(Int3 row, int top, int from, int end) {
    typename Rules<W>::Set support;
    const int bottom = row[middle_];
    for (int level = top; level >= bottom; --level) {
      row[middle_] = level;
      const std::size_t start = index_of(row, world_.size);
      for (int x = from; x < end; ++x) rules_.copy(board_.base_of(start + x), options(level, x));
      apply(slab_passes_[level], level, from, end);
      for (int x = from; x < end && level + 1 < levels_; ++x) {
        rules_.support(options(level + 1, x), 2 * middle_, support.data());
        rules_.intersect_if_any(options(level, x), support.data());
      }
      if (level > bottom) sweep(level, from, end);
    }
  }

  bool fill_row(Int3 row) {
    const int level = row[middle_];
    if (level == 0) {
      for (Int3 at = row; at[middle_] < levels_; ++at[middle_]) plan_passes(at, false, slab_passes_[at[middle_]]);
      gather(row, levels_ - 1, 0, width_);
    }
    row_start_ = index_of(row, world_.size);
    plan_passes(row, true, row_passes_);
    apply(row_passes_, level, 0, width_);
    sweep(level, 0, width_);
    const TileSet& set = rules_.set();
    const int words = rules_.words();
    const Word* right_of = set.neighbours(0, 1);
    const NeighbourhoodTable* table = table_for(row);
    std::array<const Word*, kLargestRadius + 1> ahead{};
    const int reach = table ? baked_.radius : 0;
    for (int shift = 1; shift <= reach; ++shift) ahead[shift] = table->options({shift, 0, 0}, 0);
    // A cell that is its own neighbour is left to a repair.
    const bool meets_itself = (world_.wrap[1] && world_.size[1] == 1) || (world_.wrap[2] && world_.size[2] == 1);
    TileId* tiles = &world_.cells[row_start_];
    typename Rules<W>::Set choice;
    for (int x = 0; x < width_; ++x) {
      rules_.copy(options(level, x), choice.data());
      if (x > 0) rules_.intersect(choice.data(), right_of + tiles[x - 1] * words);
      if (world_.wrap[0] && x > 0 && x + 1 == width_) rules_.intersect(choice.data(), set.neighbours(tiles[0], 0));
      if (rules_.is_empty(choice.data()) || meets_itself || (world_.wrap[0] && width_ == 1)) {
        if (!repair({x, row[1], row[2]})) return false;
        continue;
      }
      for (int shift = 1; shift <= reach && x >= reach + shift && x + reach < width_; ++shift) {
        rules_.intersect_if_any(choice.data(), ahead[shift] + tiles[x - shift] * words);
      }
      tiles[x] = static_cast<TileId>(rules_.pick(choice.data(), board_.random));
    }
    return true;
  }

  // Works out anew the options that a repair at that cell may have changed.
  void refresh(Int3 at, const Region& changed) {
    const auto crosses_seam = [&](int axis) { return changed.low[axis] < 0 || changed.end[axis] > world_.size[axis]; };
    const int from = crosses_seam(0) ? 0 : changed.low[0], end = crosses_seam(0) ? width_ : changed.end[0];
    gather({0, at[1], at[2]}, (crosses_seam(middle_) ? levels_ : changed.end[middle_]) - 1, from, end);
    apply(row_passes_, at[middle_], at[0] + 1, end);
    sweep(at[middle_], at[0] + 1, end);
  }

  // Erases ever more around the cell, until that can be filled again with the cell included.
  bool repair(Int3 at) {
    ++board_.repairs;
    int radius = 1;
    for (int attempt = 0; board_.work() < work_limit_; ++attempt) {
      const Region inner = grown(one_cell(at), radius, world_);
      const Order order = attempt % 2 == 0 ? Order::kScanline : Order::kFewestOptions;
      const bool opened = board_.open_window(inner, attempt < 2 ? 1 : 2, order, row_start_ + at[0]);
      if (opened && board_.fill_window(4 * radius)) {
        refresh(at, grown(inner, baked_.radius, world_));
        return true;
      }
      if (!opened && inner.size() == world_.size) return false;
      if ((!opened || attempt % 2 == 1) && inner.size() != world_.size) radius += 1 + radius / 3;
    }
    return false;
  }

  Board<W>& board_;
  const Rules<W>& rules_;
  World& world_;
  const Neighbourhoods& baked_;
  int width_, middle_, levels_;
  std::size_t row_start_ = 0;
  std::vector<Word> slab_;  // the options of the rows that stack along the middle axis
  std::vector<std::vector<Pass>> slab_passes_;
  std::vector<Pass> row_passes_;
  std::uint64_t work_limit_ = 0;
};

}  // namespace groundwork::tiles
