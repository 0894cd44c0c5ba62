// The largest walkable area is the mainland. Every other walkable cell gets a path to it, or is replaced.
#include <numeric>
#include <unordered_map>
#include <utility>

#include "groundwork/core/text.h"
#include "set/orientation.h"
#include "solve/constraints.h"
#include "solve/goals.h"

namespace groundwork::tiles {
namespace {

class Connector {
 public:
  Connector(const TileSet& set, Filler& filler, Editor& editor, std::vector<std::uint8_t> walkable)
      : set_(set), filler_(filler), editor_(editor), world_(filler.world()), walkable_(std::move(walkable)) {
    for (int sides = 0; sides < 64; ++sides) {
      std::vector<Word>& mask = open_on_[sides];
      mask.resize(set.words());
      for (std::size_t tile = 0; tile < walkable_.size(); ++tile) {
        if (sides == 0 ? walkable_[tile] == 0 : (walkable_[tile] & sides) == sides) set_bit(mask.data(), tile);
      }
    }
  }

  std::optional<Failure> run() {
    if (auto failure = disprove()) return failure;
    for (int round = 0;; ++round) {
      const Islands islands = find_islands(world_, walkable_);
      if (islands.sizes.size() < 2) return std::nullopt;
      const int mainland = islands.largest();
      on_mainland_.assign(world_.cells.size(), false);
      for (std::size_t cell = 0; cell < world_.cells.size(); ++cell)
        on_mainland_[cell] = islands.of_cell[cell] == mainland;
      for (const std::size_t cell : cells_outward()) {
        if (!is_stray(cell)) continue;
        const Int3 at = place_of(cell, world_.size);
        if (editor_.is_spent()) {
          return Failure{false,
                         at,
                         {world_[at]},
                         "at cell " + text_of(at, set_.dimensions) + ", " + quote(name_of(set_, world_[at])) +
                             " could be neither connected to the other walkable tiles nor replaced"};
        }
        const int margin = 1 + static_cast<int>(filler_.random().below(2 + std::min(round, 8)));
        if (!join(at, margin) && round > 0) remove(at, margin);
      }
    }
  }

  std::vector<Pin> paths_between_forced() {
    std::vector<Pin> pins;
    on_mainland_.assign(world_.cells.size(), false);
    bool is_first = true;
    for (std::size_t cell = 0; cell < world_.cells.size() && !editor_.is_spent(); ++cell) {
      if (can_be(cell, 0)) continue;
      Region box;
      if (!std::exchange(is_first, false)) {
        for (const auto& [step, sides] : find_path(place_of(cell, world_.size), box)) {
          on_mainland_[step] = true;
          pins.push_back({one_cell(place_of(step, world_.size)), tiles_in(set_, open_on_[sides].data())});
        }
      }
      on_mainland_[cell] = true;
    }
    return pins;
  }

 private:
  bool is_stray(std::size_t cell) const { return walkable_[world_.cells[cell]] != 0 && !on_mainland_[cell]; }

  bool can_be(std::size_t cell, int sides) const { return meet(filler_.options(cell), open_on_[sides]); }

  // Two cells that must be walkable may have no way between them even if every cell is as open as it can be.
  std::optional<Failure> disprove() const {
    World open{.size = world_.size, .wrap = world_.wrap, .cells = std::vector<TileId>(world_.cells.size())};
    for (std::size_t cell = 0; cell < open.cells.size(); ++cell) {
      for (int side = 0; side < 6; ++side) open.cells[cell] |= can_be(cell, 1 << side) << side;
    }
    std::vector<std::uint8_t> sides(64);
    std::iota(sides.begin(), sides.end(), 0);
    const Islands islands = find_islands(open, sides);
    std::optional<std::size_t> first;
    for (std::size_t cell = 0; cell < open.cells.size(); ++cell) {
      if (can_be(cell, 0)) continue;
      if (!first) first = cell;
      if (islands.of_cell[cell] == islands.of_cell[*first]) continue;
      const std::vector<TileId> tiles{world_.cells[*first], world_.cells[cell]};
      return Failure{true, place_of(cell, world_.size), tiles,
                     "cells " + text_of(place_of(*first, world_.size), set_.dimensions) + " and " +
                         text_of(place_of(cell, world_.size), set_.dimensions) + " must be walkable (" +
                         list_of(set_, tiles) + "), but the other constraints leave no way between them"};
    }
    return std::nullopt;
  }

  // All cells, by their distance from the mainland, so that it grows towards those that come later.
  std::vector<std::size_t> cells_outward() {
    std::vector<std::size_t> order;
    std::vector<bool> seen = on_mainland_;
    for (std::size_t cell = 0; cell < seen.size(); ++cell) {
      if (seen[cell]) order.push_back(cell);
    }
    for (std::size_t i = 0; i < order.size(); ++i) {
      const Int3 at = place_of(order[i], world_.size);
      for (int side = 0; side < 6; ++side) {
        const auto next = neighbour_in(world_, at, side);
        if (!next || seen[index_of(*next, world_.size)]) continue;
        order.push_back(index_of(*next, world_.size));
        seen[order.back()] = true;
      }
    }
    editor_.charge(2 * order.size());
    return order;
  }

  // A short path to the mainland through cells that may be walkable, as the sides that each must have open.
  // `box` grows to hold it. The order of the sides is random, so each try takes another way.
  std::unordered_map<std::size_t, int> find_path(Int3 start, Region& box) {
    struct Step {
      Int3 at;  // not wrapped
      std::size_t cell;
      int from, side;
    };
    std::vector<Step> steps{{start, index_of(start, world_.size), -1, 0}};
    visited_.resize(world_.cells.size());
    visited_[steps[0].cell] = ++visit_;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const Step step = steps[i];
      editor_.charge(1);
      if (on_mainland_[step.cell]) {
        std::unordered_map<std::size_t, int> path;
        for (Step at = step; at.from >= 0; at = steps[at.from]) {
          path[at.cell] |= 1 << (at.side ^ 1);
          path[steps[at.from].cell] |= 1 << at.side;
          for (int axis = 0; axis < 3; ++axis) {
            box.low[axis] = std::min(box.low[axis], at.at[axis]);
            box.end[axis] = std::max(box.end[axis], at.at[axis] + 1);
          }
        }
        return path;
      }
      const std::uint32_t turn = filler_.random().below(6);
      for (std::uint32_t k = 0; k < 6; ++k) {
        const int side = static_cast<int>((k + turn) % 6);
        const auto next = neighbour_in(world_, place_of(step.cell, world_.size), side);
        const std::size_t cell = next ? index_of(*next, world_.size) : step.cell;
        const int sides = 1 << side | (step.from >= 0 ? 1 << (step.side ^ 1) : 0);
        if (visited_[cell] == visit_ || !can_be(step.cell, sides) || !can_be(cell, 1 << (side ^ 1))) continue;
        visited_[cell] = visit_;
        steps.push_back({beside(step.at, side), cell, static_cast<int>(i), side});
      }
    }
    return {};
  }

  bool join(Int3 at, int margin) {
    Region box = one_cell(at);
    const std::unordered_map<std::size_t, int> path = find_path(at, box);
    return !path.empty() && edit(grown(box, margin, world_), [&](std::size_t cell) -> const Word* {
      const auto found = path.find(cell);
      return found == path.end() ? nullptr : open_on_[found->second].data();
    });
  }

  bool remove(Int3 at, int margin) {
    // Within a random distance, nothing but the mainland may be walkable.
    const Region cleared = grown(one_cell(at), static_cast<int>(filler_.random().below(margin + 1)), world_);
    return edit(grown(one_cell(at), margin, world_), [&](std::size_t cell) -> const Word* {
      const bool clears = cleared.contains(place_of(cell, world_.size)) && !on_mainland_[cell] && can_be(cell, 0);
      return clears ? open_on_[0].data() : nullptr;
    });
  }

  // The walkable areas of a box, on their own.
  Islands islands_in(const Region& box) {
    World part{.size = box.size()};
    for (int axis = 0; axis < 3; ++axis) part.wrap[axis] = world_.wrap[axis] && part.size[axis] == world_.size[axis];
    for_each_cell(box, [&](Int3 at) { part.cells.push_back(world_.cells[wrapped_index(at, world_.size)]); });
    editor_.charge(part.cells.size());
    return find_islands(part, walkable_);
  }

  // Keeps a refill that leaves the mainland in one piece and has fewer strays, judged within one cell of the region.
  bool edit(const Region& region, const Narrowing& narrow) {
    const Region box = grown(region, 1, world_);
    std::vector<std::size_t> cells;
    std::vector<bool> is_rim;
    for_each_cell(box, [&](Int3 at) {
      cells.push_back(wrapped_index(at, world_.size));
      const auto inside = [&](int axis) {
        return wrapped(at[axis] - region.low[axis], world_.size[axis]) < region.size()[axis];
      };
      is_rim.push_back(!(inside(0) && inside(1) && inside(2)));
    });
    // A stray on the rim stands for more of its kind beyond.
    const auto cost = [&](std::size_t i) { return is_rim[i] ? 8 : 1; };
    const Islands before = islands_in(box);
    int old_cost = 0;
    bool holds_mainland = false;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      old_cost += is_stray(cells[i]) ? cost(i) : 0;
      holds_mainland |= on_mainland_[cells[i]];
    }

    Islands after;
    std::vector<bool> is_main;
    const bool kept = editor_.try_refill(region, narrow, [&](std::int64_t growth_of_miss) {
      after = islands_in(box);
      is_main.assign(after.sizes.size(), false);
      std::vector<int> becomes(before.sizes.size(), -1);
      bool anchored = false;
      for (std::size_t i = 0; i < cells.size(); ++i) {
        if (!is_rim[i] || !on_mainland_[cells[i]]) continue;
        int& island = becomes[before.of_cell[i]];
        if (island >= 0 && island != after.of_cell[i]) return false;
        island = after.of_cell[i];
        is_main[island] = anchored = true;
      }
      if (holds_mainland && !anchored) {
        if (after.sizes.empty()) return false;
        is_main[after.largest()] = true;
      }
      int new_cost = 0;
      for (std::size_t i = 0; i < cells.size(); ++i) {
        new_cost += after.of_cell[i] >= 0 && !is_main[after.of_cell[i]] ? cost(i) : 0;
      }
      return growth_of_miss <= 0 && new_cost < old_cost;
    });
    if (!kept) return false;

    std::vector<Int3> joined;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      on_mainland_[cells[i]] = after.of_cell[i] >= 0 && is_main[after.of_cell[i]];
      if (on_mainland_[cells[i]] && is_rim[i]) joined.push_back(place_of(cells[i], world_.size));
    }
    flood(world_, walkable_, joined,
          [&](std::size_t cell) { return !on_mainland_[cell] && (on_mainland_[cell] = true); });
    return true;
  }

  const TileSet& set_;
  Filler& filler_;
  Editor& editor_;
  World& world_;
  std::vector<std::uint8_t> walkable_;
  std::array<std::vector<Word>, 64> open_on_;  // the tiles with at least these sides open; for none, the closed tiles
  std::vector<bool> on_mainland_;
  std::vector<std::uint32_t> visited_;
  std::uint32_t visit_ = 0;
};

}  // namespace

std::optional<Failure> connect(const TileSet& set, Filler& filler, Editor& editor, std::vector<std::uint8_t> walkable) {
  return Connector(set, filler, editor, std::move(walkable)).run();
}

std::vector<Pin> paths_between_forced(const TileSet& set, Filler& filler, std::vector<std::uint8_t> walkable) {
  const std::vector<Count> no_counts;
  Editor editor(set, filler, no_counts, 0.1);
  return Connector(set, filler, editor, std::move(walkable)).paths_between_forced();
}

}  // namespace groundwork::tiles
