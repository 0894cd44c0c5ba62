#include "groundwork/core/text.h"
#include "solve/constraints.h"
#include "solve/goals.h"

namespace groundwork::tiles {
namespace {

// A small world gives up soon, and a large one has room for some hard places besides.
double work_for(std::size_t cells) { return std::min(1e8, 5e6 + 25000.0 * cells) + 2000.0 * cells; }

struct CountMasks {
  std::vector<Word> counted, others;
};

CountMasks masks_of(const TileSet& set, const Count& count) {
  CountMasks masks{std::vector<Word>(set.words()), std::vector<Word>(set.words())};
  const std::vector<bool> counted = counted_tiles(set, count);
  for (std::size_t tile = 0; tile < counted.size(); ++tile)
    set_bit((counted[tile] ? masks.counted : masks.others).data(), tile);
  return masks;
}

std::optional<Failure> disprove(const TileSet& set, Filler& filler, const Count& count) {
  const CountMasks masks = masks_of(set, count);
  const World& world = filler.world();
  std::size_t possible = 0, forced = 0, last_forced = 0;
  for (std::size_t cell = 0; cell < world.cells.size(); ++cell) {
    possible += meet(filler.options(cell), masks.counted);
    if (meet(filler.options(cell), masks.others)) continue;
    ++forced;
    last_forced = cell;
  }
  if (possible >= count.least && forced <= count.most) return std::nullopt;
  return Failure{true, place_of(last_forced, world.size), count.tiles,
                 possible < count.least ? "the whole world has room for " + describe(set, count, possible)
                                        : "the other constraints force " + describe(set, count, forced)};
}

}  // namespace

Editor::Editor(const TileSet& set, Filler& filler, const std::vector<Count>& counts, double effort)
    : set_(set),
      filler_(filler),
      counts_(counts),
      work_limit_(filler.work() + static_cast<std::uint64_t>(effort * work_for(filler.world().cells.size()))) {
  for (const Count& count : counts) {
    counted_.push_back(counted_tiles(set, count));
    found_.push_back(0);
    for (const TileId tile : filler.world().cells) found_.back() += counted_.back()[tile];
  }
}

std::int64_t Editor::miss() const {
  std::int64_t total = 0;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    total += std::max(found(i), counts_[i].least) - std::min(found(i), counts_[i].most);
  }
  return total;
}

std::size_t Editor::lonely_cells(const Region& region) const {
  if (!set_.rules || set_.rules->companies.empty()) return 0;
  const World& world = filler_.world();
  std::size_t count = 0;
  for_each_cell(grown(region, 1, world), [&](Int3 at) {
    count += missing_company(set_, world, place_of(wrapped_index(at, world.size), world.size)) != nullptr;
  });
  return count;
}

bool Editor::try_refill(const Region& region, const Narrowing& narrow,
                        const std::function<bool(std::int64_t)>& accept) {
  World& world = filler_.world();
  before_.clear();
  for_each_cell(region, [&](Int3 at) {
    const std::size_t cell = wrapped_index(at, world.size);
    before_.emplace_back(cell, world.cells[cell]);
  });
  charge(before_.size());
  const std::size_t lonely = lonely_cells(region);
  if (!filler_.refill(region, narrow)) return false;
  const std::int64_t old_miss = miss();
  const std::vector<std::int64_t> old_found = found_;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    for (const auto& [cell, tile] : before_) found_[i] += int{counted_[i][world.cells[cell]]} - int{counted_[i][tile]};
  }
  if (lonely_cells(region) <= lonely && accept(miss() - old_miss)) return true;
  for (const auto& [cell, tile] : before_) world.cells[cell] = tile;
  found_ = old_found;
  return false;
}

std::optional<Failure> meet_counts(const TileSet& set, Filler& filler, Editor& editor,
                                   const std::vector<Count>& counts) {
  for (const Count& count : counts) {
    if (auto failure = disprove(set, filler, count)) return failure;
  }
  const World& world = filler.world();
  Random& random = filler.random();
  const auto is_met = [&](std::size_t i) {
    return editor.found(i) >= counts[i].least && editor.found(i) <= counts[i].most;
  };
  for (int round = 0;; ++round) {
    bool all_met = true;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      if (is_met(i)) continue;
      all_met = false;
      const bool too_few = editor.found(i) < counts[i].least;
      const CountMasks masks = masks_of(set, counts[i]);
      const std::vector<Word>& wanted = too_few ? masks.counted : masks.others;
      std::vector<std::size_t> cells;
      for (std::size_t cell = 0; cell < world.cells.size(); ++cell) {
        if (!has_bit(wanted.data(), world.cells[cell]) && meet(filler.options(cell), wanted)) cells.push_back(cell);
      }
      editor.charge(world.cells.size() / 4 + 1);
      while (!cells.empty() && !is_met(i)) {
        std::swap(cells[random.below(cells.size())], cells.back());
        const std::size_t target = cells.back();
        cells.pop_back();
        if (editor.is_spent()) {
          const Int3 at = place_of(target, world.size);
          return Failure{false, at, counts[i].tiles,
                         "the closest world has " + describe(set, counts[i], editor.found(i)) + "; cell " +
                             text_of(at, set.dimensions) + " was the next to change"};
        }
        if (has_bit(wanted.data(), world.cells[target])) continue;
        // Half of the tries also hold on to the cells that are right already.
        const bool hold = random.below(2) == 0;
        const auto narrow = [&](std::size_t cell) {
          return cell == target || (hold && has_bit(wanted.data(), world.cells[cell])) ? wanted.data() : nullptr;
        };
        const int radius = 1 + static_cast<int>(random.below(2 + std::min(round, 10)));
        // Tiles that come in pairs drift apart, and then can't be taken back. So every cell is tried before too many
        // are.
        const auto accept = [&](std::int64_t growth) {
          return growth <= 0 && !(round == 0 && too_few && editor.found(i) > counts[i].most);
        };
        editor.try_refill(grown(one_cell(place_of(target, world.size)), radius, world), narrow, accept);
      }
    }
    if (all_met) return std::nullopt;
  }
}

}  // namespace groundwork::tiles
