// The fill without a cache: the whole world is kept arc consistent, and dead ends are erased where they occur.
#pragma once

#include <unordered_map>

#include "solve/board.h"

namespace groundwork::tiles {

// Gives the cells of `inner`, and the undecided ones around it, their base options back. False if the cells that
// stay leave no way to fill it.
template <int W>
bool erase(Board<W>& board, const Region& inner) {
  Wave<W>& wave = board.wave;
  const World& world = board.world;
  const Region around = grown(inner, 3, world);
  wave.forget_choices();
  const auto release = [&](const Region& region, bool decided_too) {
    for_each_cell(region, [&](Int3 at) {
      const int cell = static_cast<int>(wrapped_index(at, world.size));
      if (!decided_too && !wave.is_open(cell)) return;
      board.rules.copy(board.base_of(cell), wave.options(cell));
    });
  };
  release(around, false);
  release(inner, true);
  for_each_cell(grown(around, 1, world), [&](Int3 at) { wave.touch(static_cast<int>(wrapped_index(at, world.size))); });
  if (!wave.template propagate<true>()) {
    wave.undo_to(0, [](int) {});
    return false;
  }
  for (std::size_t entry = 0; entry < wave.trail_size(); ++entry) board.agenda.narrowed(wave.changed_cell(entry));
  wave.forget_choices();
  for_each_cell(around, [&](Int3 at) {
    const int cell = static_cast<int>(wrapped_index(at, world.size));
    if (wave.is_open(cell)) board.agenda.widened(cell);
  });
  return true;
}

// False once the board's work has reached the limit.
template <int W>
bool fill_live(Board<W>& board, Order order, std::uint64_t work_limit, int favourite = -1) {
  const World& world = board.world;
  board.open_base({{}, world.size}, order);
  std::unordered_map<std::size_t, int> dead_ends;  // by group of cells: the more there were, the more is erased
  const SearchLimits limits{.backtracks = 4, .work = work_limit, .local = true, .favourite = favourite};
  while (search(board.rules, board.wave, board.agenda, board.random, limits) != Outcome::kFilled) {
    if (board.work() > work_limit) return false;
    ++board.repairs;
    const Int3 at = board.conflict_place();
    int& count = dead_ends[index_of({at[0] / 8, at[1] / 8, at[2] / 8}, world.size)];
    int radius = 2 + static_cast<int>(board.random.below(1 + ++count / 2));
    // The base options are consistent, so this ends with the whole world at the latest.
    while (!erase(board, grown(one_cell(at), radius, world))) radius += 1 + radius / 3;
  }
  board.take_wave();
  return true;
}

}  // namespace groundwork::tiles
