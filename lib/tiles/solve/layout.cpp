// Each corner of a cell belongs to an area. A line runs through the middles of the cells whose corners differ, so it
// never ends in the open.
#include "solve/layout.h"

#include <utility>

#include "groundwork/core/groups.h"
#include "set/orientation.h"
#include "solve/constraints.h"
#include "solve/regions.h"
#include "solve/rules.h"

namespace groundwork::tiles {
namespace {

constexpr int kOutside = 0;
constexpr int kAlongX = 0b0011, kAlongY = 0b1100, kBend = 0b0101, kCrossing = 0b1111;
constexpr int kDoor = 16;  // added to a cell's arms

class Planner {
 public:
  Planner(const TileSet& set, const Layout& layout, Int3 size, Random& random)
      : set_(set), layout_(layout), size_(size), corners_{size[0] + 1, size[1] + 1, 1}, random_(random) {
    for (std::size_t tile = 0; tile < set.oriented.size(); ++tile) {
      const int arms = layout.arms[tile];
      const bool is_door = has_rooms() && arms != 0 && set.oriented[tile].walkable_sides != 0;
      if (set.oriented[tile].weight > 0) tiles_for_[arms + (is_door ? kDoor : 0)].push_back(static_cast<TileId>(tile));
    }
  }

  std::optional<std::vector<Pin>> plan(const std::vector<Pin>& given) {
    // Streets run out of the world, unless its edge is kept free of them.
    const int inset = has_rooms() ? 1 : layout_.kind == Layout::Kind::kCircuit || closes_edge(given) ? 2 : 0;
    const Region ground{{inset, inset, 0}, {corners_[0] - inset, corners_[1] - inset, 1}};
    if (std::min(ground.size()[0], ground.size()[1]) < 2) return std::nullopt;
    areas_.assign(volume(corners_), kOutside);
    paint(ground);
    divide(ground);
    if (layout_.kind == Layout::Kind::kCircuit) {
      keep_one_outline();
    } else if (!tiles_for_[kBend].empty()) {
      merge_some();
    }
    needs_.clear();
    for_each_cell({{}, size_}, [&](Int3 at) { needs_.push_back(arms_at(at)); });
    if (!lines_are_one()) return std::nullopt;
    if (has_rooms()) add_doors();
    return pins(given);
  }

 private:
  using Borders = std::map<std::pair<int, int>, std::vector<Int3>>;

  bool has_rooms() const { return layout_.kind == Layout::Kind::kRooms; }
  int area_at(Int3 corner) const {
    return Region{{}, corners_}.contains(corner) ? areas_[index_of(corner, corners_)] : -1;
  }

  bool closes_edge(const std::vector<Pin>& given) const {
    return std::ranges::any_of(given, [&](const Pin& pin) {
      return pin.region.low[1] == 0 && pin.region.size()[0] == size_[0] && pin.region.size()[1] == 1 &&
             std::ranges::none_of(pin.tiles, [&](TileId tile) { return layout_.arms[tile] != 0; });
    });
  }

  void paint(const Region& region) {
    for_each_cell(region, [&](Int3 at) { areas_[index_of(at, corners_)] = area_count_; });
    ++area_count_;
  }

  // How good a cut before that corner is. It best continues a line of a neighbour, and never just misses one.
  std::uint32_t worth_of_cut(const Region& region, int axis, int cut) const {
    std::uint32_t worth = 2;
    for (const int beyond : {region.low[1 - axis] - 1, region.end[1 - axis]}) {
      const auto has_line = [&](int at) {
        Int3 corner{};
        corner[axis] = at;
        corner[1 - axis] = beyond;
        return area_at(corner) != area_at(beside(corner, 2 * axis));
      };
      if (has_line(cut - 1) || has_line(cut + 1) || (has_line(cut) && tiles_for_[kCrossing].empty())) return 0;
      if (has_line(cut)) worth *= has_rooms() ? 2 : 6;
    }
    return worth;
  }

  void divide(const Region& region) {
    const Int3 size = region.size();
    const int longer = size[0] == size[1] ? static_cast<int>(random_.below(2)) : size[1] > size[0];
    // An area of n corners has n - 1 whole cells.
    if (size[longer] - 1 <= layout_.most && random_.below(3) > 0) return;
    for (const int axis : {longer, 1 - longer}) {
      int chosen = 0;
      std::uint32_t total = 0;
      const int margin = std::max(layout_.least + 1, size[axis] / 4);
      for (int cut = region.low[axis] + margin; cut <= region.end[axis] - margin; ++cut) {
        const std::uint32_t worth = worth_of_cut(region, axis, cut);
        if (random_.below(total += worth) < worth) chosen = cut;
      }
      if (chosen == 0) continue;
      Region low = region, high = region;
      low.end[axis] = high.low[axis] = chosen;
      paint(high);
      divide(low);
      divide(high);
      return;
    }
  }

  std::uint8_t arms_at(Int3 at) const {
    const auto area = [&](int x, int y) { return area_at(sum(at, {x, y, 0})); };
    return (area(0, 0) != area(0, 1)) | (area(1, 0) != area(1, 1)) << 1 | (area(0, 0) != area(1, 0)) << 2 |
           (area(0, 1) != area(1, 1)) << 3;
  }

  // For each two areas, the cells of straight line between them that have open ground on both sides, in random order.
  std::vector<std::pair<std::pair<int, int>, std::vector<Int3>>> borders() {
    Borders found;
    for_each_cell({{}, size_}, [&](Int3 at) {
      const int arms = arms_at(at), across = arms == kAlongX ? 2 : 0;
      const auto is_open = [&](Int3 cell) { return !Region{{}, size_}.contains(cell) || arms_at(cell) == 0; };
      if ((arms != kAlongX && arms != kAlongY) || !is_open(beside(at, across)) || !is_open(beside(at, across + 1)))
        return;
      const int a = area_at(at), b = area_at(sum(at, {1, 1, 0}));
      found[{std::min(a, b), std::max(a, b)}].push_back(at);
    });
    std::vector<std::pair<std::pair<int, int>, std::vector<Int3>>> shuffled(found.begin(), found.end());
    for (std::size_t i = shuffled.size(); i > 1; --i) std::swap(shuffled[i - 1], shuffled[random_.below(i)]);
    return shuffled;
  }

  // Joins a few neighbours, which gives bends, and areas that are not rectangles.
  void merge_some() {
    DisjointSets merged(area_count_);
    std::vector<bool> is_taken(area_count_);
    is_taken[kOutside] = true;
    for (const auto& [pair, cells] : borders()) {
      if (is_taken[pair.first] || is_taken[pair.second] || cells.size() < 2 || random_.below(14) > 0) continue;
      is_taken[pair.first] = is_taken[pair.second] = true;
      merged.join(pair.first, pair.second);
    }
    for (int& area : areas_) area = static_cast<int>(merged.find(area));
  }

  // The outside eats into the ground, area by area, as long as the line around the rest stays one loop.
  void keep_one_outline() {
    const std::vector<int> original = areas_;
    for (int& area : areas_) area = area != kOutside;
    for (int tries = 0, eaten = 0; tries < std::min(3 * area_count_, 300) && eaten < area_count_ * 2 / 5; ++tries) {
      const std::vector<int> before = areas_;
      const int area = 1 + static_cast<int>(random_.below(area_count_ - 1));
      for (std::size_t i = 0; i < areas_.size(); ++i) areas_[i] &= original[i] != area;
      needs_.clear();
      for_each_cell({{}, size_}, [&](Int3 at) { needs_.push_back(arms_at(at)); });
      if (areas_ != before && lines_are_one() && std::ranges::count(needs_, kCrossing) == 0 &&
          std::ranges::count(areas_, 1) > 0) {
        ++eaten;
      } else {
        areas_ = before;
      }
    }
  }

  bool lines_are_one() const {
    std::vector<std::uint8_t> sides(kDoor);
    std::iota(sides.begin(), sides.end(), 0);
    return find_islands({.size = size_, .cells = needs_}, sides).sizes.size() <= 1;
  }

  void add_door(Int3 at) {
    TileId& need = needs_[index_of(at, size_)];
    if (need < kDoor && !tiles_for_[need + kDoor].empty()) need += kDoor;
  }

  // Enough to reach every room, a few more for loops, and one in each of two opposite outer walls.
  void add_doors() {
    DisjointSets reached(area_count_);
    std::array<bool, 2> has_entrance{};
    for (const auto& [pair, cells] : borders()) {
      const Int3 at = cells[(random_.below(cells.size()) + random_.below(cells.size())) / 2];
      if (pair.first == kOutside) {
        const bool is_at_end = at[0] == 0 || at[0] == size_[0] - 1;
        if (is_at_end && !std::exchange(has_entrance[at[0] > 0], true)) add_door(at);
      } else if (reached.find(pair.first) != reached.find(pair.second) || random_.below(4) == 0) {
        reached.join(pair.first, pair.second);
        add_door(at);
      }
    }
  }

  std::optional<std::vector<Pin>> pins(const std::vector<Pin>& given) const {
    // A cell that is pinned to tiles of weight 0, or to a door, takes them if their lines agree.
    std::vector<bool> is_given(needs_.size());
    std::vector<Pin> pins;
    bool agrees = true;
    for (const Pin& pin : given) {
      std::array<bool, 2 * kDoor> has_arms{}, has_usual{};
      for (const TileId tile : pin.tiles) has_arms[layout_.arms[tile]] = true;
      const std::vector<Word> mask = mask_of(set_, pin.tiles);
      for (int need = 0; need < 2 * kDoor; ++need)
        has_usual[need] =
            std::ranges::any_of(tiles_for_[need], [&](TileId tile) { return has_bit(mask.data(), tile); });
      for_each_cell(pin.region, [&](Int3 at) {
        const int need = needs_[index_of(at, size_)];
        agrees &= has_arms[need % kDoor];
        if (!has_usual[need]) is_given[index_of(at, size_)] = true;
      });
    }
    for (std::size_t cell = 0; cell < needs_.size() && agrees; ++cell) {
      if (is_given[cell]) continue;
      const Int3 at = place_of(cell, size_);
      agrees = !tiles_for_[needs_[cell]].empty();
      if (at[0] > 0 && !is_given[cell - 1] && needs_[cell - 1] == needs_[cell]) {
        ++pins.back().region.end[0];
      } else {
        pins.push_back({one_cell(at), tiles_for_[needs_[cell]]});
      }
    }
    return agrees ? std::optional(std::move(pins)) : std::nullopt;
  }

  const TileSet& set_;
  const Layout& layout_;
  Int3 size_, corners_;
  Random& random_;
  std::array<std::vector<TileId>, 2 * kDoor> tiles_for_;
  std::vector<int> areas_;  // by corner
  int area_count_ = 1;
  std::vector<TileId> needs_;  // by cell, an index into tiles_for_
};

}  // namespace

std::optional<std::vector<Pin>> plan_layout(const TileSet& set, const Layout& layout, Int3 size,
                                            const std::vector<Pin>& given, Random& random) {
  return Planner(set, layout, size, random).plan(given);
}

}  // namespace groundwork::tiles
