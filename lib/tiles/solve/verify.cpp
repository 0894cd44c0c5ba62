#include "groundwork/core/text.h"
#include "set/rasters.h"
#include "solve/constraints.h"
#include "solve/filler.h"

namespace groundwork::tiles {
namespace {

template <typename Describe>
void add_fault(Verdict& verdict, std::size_t& counter, std::optional<Int3> cell, const Describe& what) {
  ++counter;
  if (verdict.faults.size() < 20) verdict.faults.push_back({cell, what()});
}

void check_pairs(const TileSet& set, const World& world, Verdict& verdict) {
  const int width = world.size[0];
  const std::size_t words = set.words();
  // Returns at once for a run without a fault, which is the common case.
  const auto check_run = [&](Int3 from, Int3 to, int length, int side) {
    const TileId* a = &world.cells[index_of(from, world.size)];
    const TileId* b = &world.cells[index_of(to, world.size)];
    const Word* table = set.neighbours(0, side);
    bool all_fit = true;
    for (int x = 0; x < length; ++x) all_fit &= has_bit(table + a[x] * words, b[x]);
    for (int x = 0; x < length && !all_fit; ++x) {
      if (set.fits(a[x], side, b[x])) continue;
      add_fault(verdict, verdict.bad_pairs, sum(from, {x, 0, 0}), [&] {
        return quote(name_of(set, a[x])) + " does not fit " + quote(name_of(set, b[x])) + " on its " +
               kSideNames[side] + " side";
      });
    }
  };
  for_each_cell({{}, {1, world.size[1], world.size[2]}}, [&](Int3 row) {
    if (width > 1) check_run(row, sum(row, {1, 0, 0}), width - 1, 1);
    if (world.wrap[0]) check_run(sum(row, {width - 1, 0, 0}), row, 1, 1);
    for (const int side : {3, 5}) {
      if (const auto next = neighbour_in(world, row, side)) check_run(row, *next, width, side);
    }
  });
}

}  // namespace

Verdict verify(const TileSet& set, const World& world, const Constraints& given) {
  validate_world(set, world);
  const Constraints constraints = with_rules(set, world, given);
  Verdict verdict;
  check_pairs(set, world, verdict);
  const auto name_at = [&](Int3 at) { return quote(name_of(set, world[at])); };
  const auto broken = [&](std::optional<Int3> cell, const auto& what) {
    add_fault(verdict, verdict.broken_constraints, cell, what);
  };
  for (int side = world.chunk ? 4 : 0; side < 2 * set.dimensions; ++side) {
    if (world.wrap[side / 2]) continue;
    for_each_cell(face_region(world.size, side), [&](Int3 at) {
      if (set.oriented[world[at]].inner_sides >> side & 1)
        broken(at, [&] { return name_at(at) + " is cut off by the edge"; });
    });
  }
  for (const Pin& pin : pins_in(set, constraints, world)) {
    const std::vector<Word> mask = mask_of(set, pin.tiles);
    for_each_cell(pin.region, [&](Int3 at) {
      if (!has_bit(mask.data(), world[at]))
        broken(at, [&] { return name_at(at) + " must be " + list_of(set, pin.tiles); });
    });
  }
  for (const Count& count : constraints.counts) {
    const std::vector<bool> counted = counted_tiles(set, count);
    std::size_t found = 0;
    for (const TileId tile : world.cells) found += counted[tile];
    if (found < count.least || found > count.most)
      broken(std::nullopt, [&] { return "the world has " + describe(set, count, found); });
  }
  if (set.rules && !set.rules->companies.empty()) {
    for_each_cell({{}, world.size}, [&](Int3 at) {
      if (const Company* company = missing_company(set, world, at))
        broken(at, [&] { return name_at(at) + " breaks the rule " + quote(company->rule); });
    });
  }
  if (!constraints.connected) return verdict;
  const Islands islands = find_islands(world, walkable_sides(set, constraints));
  if (islands.sizes.size() < 2) return verdict;
  const auto stray = std::ranges::find(islands.of_cell, islands.largest() == 0 ? 1 : 0);
  broken(place_of(stray - islands.of_cell.begin(), world.size), [&] {
    return "is cut off: the walkable cells form " + with_commas(islands.sizes.size()) + " separate areas";
  });
  return verdict;
}

std::vector<std::size_t> count_tiles(const TileSet& set, const World& world) {
  std::vector<std::size_t> counts(set.oriented.size());
  for (const TileId tile : world.cells) ++counts.at(tile);
  return counts;
}

}  // namespace groundwork::tiles
