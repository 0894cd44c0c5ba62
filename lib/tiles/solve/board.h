// A world in the making, and the filling of a window in it with real arc consistency.
#pragma once

#include "solve/filler.h"
#include "solve/search.h"

namespace groundwork::tiles {

template <int W>
struct Board {
  Board(const TileSet& set, Int3 size, Wrap wrap, std::uint64_t seed)
      : rules(set), wave(rules), agenda(rules, wave), random(seed), world{.size = size, .wrap = wrap} {}

  const Word* base_of(std::size_t cell) const { return &base[cell * base_stride]; }
  std::uint64_t work() const { return wave.work() + rules.extra_work(); }

  // Rows run along x. They stack along the shorter of y and z first, which keeps the front of the fill small.
  int middle_axis() const { return world.size[2] <= world.size[1] ? 2 : 1; }

  template <typename Visit>
  void for_each_in_scan_order(const Region& region, const Visit& visit) const {
    const int middle = middle_axis(), outer = 3 - middle;
    Int3 at{};
    for (at[outer] = region.low[outer]; at[outer] < region.end[outer]; ++at[outer]) {
      for (at[middle] = region.low[middle]; at[middle] < region.end[middle]; ++at[middle]) {
        for (at[0] = region.low[0]; at[0] < region.end[0]; ++at[0]) visit(at);
      }
    }
  }

  // Puts the cells of `inner` that have a tile, and `due`, up for a new one. The cells within `margin` of it take part
  // too: as they are if they have a tile, else with their base options. False if arc consistency already fails.
  bool open_window(const Region& inner, int margin, Order order, std::size_t due = SIZE_MAX,
                   const Narrowing& narrow = {}) {
    window = grown(inner, margin, world);
    const Int3 size = window.size();
    Wrap wrap{};
    for (int axis = 0; axis < 3; ++axis) wrap[axis] = world.wrap[axis] && size[axis] == world.size[axis];
    wave.reset(size, wrap);
    wanted_.clear();
    const auto is_inner = [&](int axis, int at) {
      const int offset = at - inner.low[axis];
      return wrapped(offset, world.size[axis]) < inner.end[axis] - inner.low[axis];
    };
    bool possible = true;
    for_each_in_scan_order({{}, {1, size[1], size[2]}}, [&](Int3 row) {
      Int3 at{0, wrapped(window.low[1] + row[1], world.size[1]), wrapped(window.low[2] + row[2], world.size[2])};
      const bool row_is_inner = is_inner(1, at[1]) && is_inner(2, at[2]);
      const std::size_t row_start = index_of(at, world.size);
      int local = static_cast<int>(index_of(row, size));
      for (int x = window.low[0]; x < window.end[0]; ++x, ++local) {
        at[0] = wrapped(x, world.size[0]);
        const std::size_t cell = row_start + at[0];
        const TileId tile = world.cells[cell];
        if (tile != kNoTile && !(row_is_inner && is_inner(0, at[0]))) {
          rules.assign_one(wave.options(local), tile);
          wave.touch(local);
          continue;
        }
        // The base options are arc consistent already, so these cells need no visit.
        rules.copy(base_of(cell), wave.options(local));
        if (tile == kNoTile && cell != due) continue;
        wanted_.push_back({local, cell});
        if (const Word* mask = narrow ? narrow(cell) : nullptr) {
          possible &= rules.intersect_if_any(wave.options(local), mask);
          wave.touch(local);
        }
      }
    });
    if (!possible || !wave.template propagate<false>()) return false;
    agenda.reset(order, random.next());
    for (const Wanted& wanted : wanted_) agenda.add(wanted.local);
    return true;
  }

  // Searches the open window, and writes its tiles to the world if it succeeds.
  bool fill_window(std::uint64_t backtracks) {
    if (search(rules, wave, agenda, random, {.backtracks = backtracks}) != Outcome::kFilled) return false;
    for (const Wanted& wanted : wanted_) world.cells[wanted.cell] = rules.first(wave.options(wanted.local));
    return true;
  }

  // Loads the base options of `region` alone, every cell of which is then on the agenda.
  void open_base(const Region& region, Order order) {
    window = region;
    const Int3 size = region.size();
    Wrap wrap{};
    for (int axis = 0; axis < 3; ++axis) wrap[axis] = world.wrap[axis] && size[axis] == world.size[axis];
    wave.reset(size, wrap);
    agenda.reset(order, random.next());
    for_each_in_scan_order({{}, size}, [&](Int3 at) {
      const int local = static_cast<int>(index_of(at, size));
      rules.copy(base_of(wrapped_index(sum(at, region.low), world.size)), wave.options(local));
      agenda.add(local);
    });
  }

  // After a search of the whole world.
  void take_wave() {
    for (std::size_t cell = 0; cell < world.cells.size(); ++cell) world.cells[cell] = rules.first(wave.options(cell));
  }

  Int3 conflict_place() const {
    return place_of(wrapped_index(sum(place_of(wave.conflict().cell, wave.size()), window.low), world.size),
                    world.size);
  }

  Rules<W> rules;
  Wave<W> wave;
  Agenda<W> agenda;
  Random random;
  World world;  // kNoTile where nothing is placed
  // What the constraints leave of each cell's options, arc consistent. The stride is 0 if all cells have the same.
  std::vector<Word> base;
  std::size_t base_stride = 0;
  Region window;  // that the wave stands for
  std::size_t repairs = 0;

 private:
  struct Wanted {
    int local;
    std::size_t cell;
  };
  std::vector<Wanted> wanted_;
};

}  // namespace groundwork::tiles
