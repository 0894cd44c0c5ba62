#include "groundwork/core/text.h"
#include "set/rasters.h"
#include "solve/constraints.h"
#include "solve/filler.h"

namespace groundwork::tiles {
namespace {

class Verifier {
 public:
  Verifier(const TileSet& set, const World& world) : set_(set), world_(world) {}

  void check_pairs() {
    const int width = world_.size[0];
    const std::size_t words = set_.words();
    // Returns at once for a run without a fault, which is the common case.
    const auto check_run = [&](Int3 from, Int3 to, int length, int side) {
      const TileId* a = &world_.cells[index_of(from, world_.size)];
      const TileId* b = &world_.cells[index_of(to, world_.size)];
      const Word* table = set_.neighbours(0, side);
      bool all_fit = true;
      for (int x = 0; x < length; ++x) all_fit &= has_bit(table + a[x] * words, b[x]);
      for (int x = 0; x < length && !all_fit; ++x) {
        if (set_.fits(a[x], side, b[x])) continue;
        add(verdict.bad_pairs, sum(from, {x, 0, 0}),
            [&] { return name(a[x]) + " does not fit " + name(b[x]) + " on its " + kSideNames[side] + " side"; });
      }
    };
    for_each_cell({{}, {1, world_.size[1], world_.size[2]}}, [&](Int3 row) {
      if (width > 1) check_run(row, sum(row, {1, 0, 0}), width - 1, 1);
      if (world_.wrap[0]) check_run(sum(row, {width - 1, 0, 0}), row, 1, 1);
      for (const int side : {3, 5}) {
        if (const auto next = neighbour_in(world_, row, side)) check_run(row, *next, width, side);
      }
    });
  }

  void check_edges() {
    for (int side = world_.chunk ? 4 : 0; side < 2 * set_.dimensions; ++side) {
      if (world_.wrap[side / 2]) continue;
      for_each_cell(face_region(world_.size, side), [&](Int3 at) {
        if (!(set_.oriented[world_[at]].inner_sides >> side & 1)) return;
        add(verdict.broken_constraints, at, [&] { return name(world_[at]) + " is cut off by the edge"; });
      });
    }
  }

  void check_pin(const Pin& pin) {
    const std::vector<Word> mask = mask_of(set_, pin.tiles);
    for_each_cell(pin.region, [&](Int3 at) {
      if (has_bit(mask.data(), world_[at])) return;
      add(verdict.broken_constraints, at, [&] { return name(world_[at]) + " must be " + list_of(set_, pin.tiles); });
    });
  }

  void check_count(const Count& count) {
    const std::vector<bool> counted = counted_tiles(set_, count);
    std::size_t found = 0;
    for (const TileId tile : world_.cells) found += counted[tile];
    if (found >= count.least && found <= count.most) return;
    add(verdict.broken_constraints, std::nullopt, [&] { return "the world has " + describe(set_, count, found); });
  }

  void check_connected(const Constraints& constraints) {
    const Islands islands = find_islands(world_, walkable_sides(set_, constraints));
    if (islands.sizes.size() < 2) return;
    const auto stray = std::find(islands.of_cell.begin(), islands.of_cell.end(), islands.largest() == 0 ? 1 : 0);
    add(verdict.broken_constraints, place_of(stray - islands.of_cell.begin(), world_.size),
        [&] { return "is cut off: the walkable cells form " + with_commas(islands.sizes.size()) + " separate areas"; });
  }

  Verdict verdict;

 private:
  std::string name(TileId tile) const { return quote(name_of(set_, tile)); }

  template <typename Describe>
  void add(std::size_t& counter, std::optional<Int3> cell, const Describe& what) {
    ++counter;
    if (verdict.faults.size() < 20) verdict.faults.push_back({cell, what()});
  }

  const TileSet& set_;
  const World& world_;
};

}  // namespace

Verdict verify(const TileSet& set, const World& world, const Constraints& constraints) {
  validate_world(set, world);
  Verifier verifier(set, world);
  verifier.check_pairs();
  verifier.check_edges();
  for (const Pin& pin : pins_in(set, constraints, world)) verifier.check_pin(pin);
  for (const Count& count : constraints.counts) verifier.check_count(count);
  if (constraints.connected) verifier.check_connected(constraints);
  return verifier.verdict;
}

std::vector<std::size_t> count_tiles(const TileSet& set, const World& world) {
  std::vector<std::size_t> counts(set.oriented.size());
  for (const TileId tile : world.cells) ++counts.at(tile);
  return counts;
}

}  // namespace groundwork::tiles
