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
        row_options_(static_cast<std::size_t>(width_) * rules_.words()) {}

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

  void plan_passes(Int3 row) {
    passes_.clear();
    for (int side = 2; side < 6; ++side) {
      const auto next = neighbour_in(world_, row, side);
      const TileId* tiles = next ? filled_row(*next) : nullptr;
      if (tiles) passes_.push_back({tiles, rules_.set().neighbours(0, side ^ 1), 0, 0});
    }
    const Region& box = baked_.tables[0].box;
    for_each_cell({{0, box.low[1], box.low[2]}, {1, box.end[1], box.end[2]}}, [&](Int3 offset) {
      const Int3 source = difference(row, offset);
      const TileId* tiles = filled_row(source);
      const NeighbourhoodTable* table = tiles ? table_for(source) : nullptr;
      if (!table || !table->box.contains(offset)) return;
      for (int shift = -baked_.radius; shift <= baked_.radius; ++shift) {
        passes_.push_back({tiles, table->options({shift, offset[1], offset[2]}, 0), shift, baked_.radius});
      }
    });
  }

  Word* options(int x) { return &row_options_[static_cast<std::size_t>(x) * rules_.words()]; }

  // Works out the options of the row's cells `from` to `end - 1`.
  void gather(int from, int end) {
    const int words = rules_.words();
    for (int x = from; x < end; ++x) rules_.copy(board_.base_of(row_start_ + x), options(x));
    for (const Pass& pass : passes_) {
      const int last = std::min(end, width_ - pass.inset + pass.shift);
      Word* __restrict out = row_options_.data();
      const Word* __restrict table = pass.table;
      for (int x = std::max(from, pass.inset + pass.shift); x < last; ++x) {
        const std::size_t tile = pass.tiles[x - pass.shift];
        for (int w = 0; w < words; ++w) out[std::size_t(x) * words + w] &= table[tile * words + w];
      }
    }
    // From right to left, so that whatever is picked can be followed to the end of the row.
    typename Rules<W>::Set support;
    for (int x = std::min(end, width_ - 1) - 1; x >= from; --x) {
      rules_.support(options(x + 1), 0, support.data());
      rules_.intersect_if_any(options(x), support.data());
    }
  }

  bool fill_row(Int3 row) {
    row_start_ = index_of(row, world_.size);
    plan_passes(row);
    gather(0, width_);
    const TileSet& set = rules_.set();
    const int words = rules_.words();
    const Word* right_of = set.neighbours(0, 1);
    const NeighbourhoodTable* table = table_for(row);
    std::array<const Word*, kLargestRadius + 1> ahead{};
    const int reach = table ? baked_.radius : 0;
    for (int shift = 1; shift <= reach; ++shift) ahead[shift] = table->options({shift, 0, 0}, 0);
    // Across the seam the scan cannot know what follows, so a repair, which can, closes it.
    const bool meets_itself = (world_.wrap[1] && world_.size[1] == 1) || (world_.wrap[2] && world_.size[2] == 1);
    TileId* tiles = &world_.cells[row_start_];
    typename Rules<W>::Set choice;
    for (int x = 0; x < width_; ++x) {
      rules_.copy(options(x), choice.data());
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

  // Erases ever more around the cell, until that can be filled again with the cell included.
  bool repair(Int3 at) {
    ++board_.repairs;
    int radius = 1;
    for (int attempt = 0; board_.work() < work_limit_; ++attempt) {
      const Region inner = grown(one_cell(at), radius, world_);
      const Order order = attempt % 2 == 0 ? Order::kScanline : Order::kFewestOptions;
      const bool opened = board_.open_window(inner, 2, order, row_start_ + at[0]);
      if (opened && board_.fill_window(4 * radius)) {
        const bool crosses_seam = inner.low[0] < 0;
        gather(at[0] + 1, crosses_seam ? width_ : std::min(inner.end[0] + baked_.radius, width_));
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
  int width_;
  std::size_t row_start_ = 0;
  std::vector<Word> row_options_;
  std::vector<Pass> passes_;
  std::uint64_t work_limit_ = 0;
};

}  // namespace groundwork::tiles
