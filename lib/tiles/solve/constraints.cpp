#include "solve/constraints.h"

#include <utility>

#include "groundwork/core/error.h"
#include "groundwork/core/text.h"
#include "set/rasters.h"
#include "solve/filler.h"

namespace groundwork::tiles {
namespace {

[[noreturn]] void refuse(const TileSet& set, const std::string& cause) {
  throw Error(ErrorKind::kUsage, cause, set.file);
}

}  // namespace

void validate_size(const TileSet& set, Int3 size, Wrap wrap) {
  if (*std::min_element(size.begin(), size.end()) < 1 || 1.0 * size[0] * size[1] * size[2] > kMostCells) {
    refuse(set, "a size of " + text_of(size, 3, " x ") + " is not 1 to " + with_commas(kMostCells) + " cells");
  }
  if (set.dimensions == 2 && (size[2] != 1 || wrap[2])) refuse(set, "is a 2D set, so its worlds have no height");
}

void validate_world(const TileSet& set, const World& world) {
  validate_size(set, world.size, world.wrap);
  if (world.cells.size() != volume(world.size) ||
      *std::max_element(world.cells.begin(), world.cells.end()) >= set.oriented.size()) {
    refuse(set, "the world is not made of this set");
  }
}

void validate_region(const TileSet& set, const Region& region, Int3 size) {
  for (int axis = 0; axis < 3; ++axis) {
    if (region.low[axis] >= 0 && region.low[axis] < region.end[axis] && region.end[axis] <= size[axis]) continue;
    refuse(set, "the cells " + text_of(region.low, set.dimensions) + " to " +
                    text_of(difference(region.end, {1, 1, 1}), set.dimensions) + " are not inside the world of " +
                    text_of(size, set.dimensions, " x "));
  }
}

void validate_tiles(const TileSet& set, const Constraints& constraints) {
  const auto check = [&](const std::vector<TileId>& tiles) {
    for (const TileId tile : tiles) {
      if (tile >= set.oriented.size()) refuse(set, "a constraint names a tile that is not in the set");
    }
  };
  for (const auto* tiles : {&constraints.border, &constraints.ground, &constraints.sky, &constraints.walkable})
    check(*tiles);
  for (const Pin& pin : constraints.pins) check(pin.tiles);
  for (const Count& count : constraints.counts) {
    check(count.tiles);
    if (count.least > count.most) refuse(set, "a count's least is above its most");
  }
}

Constraints with_rules(const TileSet& set, const World& shape, Constraints constraints) {
  if (!set.rules || shape.chunk) return constraints;
  if (constraints.border.empty()) constraints.border = set.rules->border;
  constraints.connected |= set.rules->connected;
  for (const Quota& quota : set.rules->quotas)
    constraints.counts.push_back({quota.tiles, quota.least.in(shape.size), quota.most.in(shape.size)});
  return constraints;
}

const Company* missing_company(const TileSet& set, const World& world, Int3 at) {
  if (!set.rules || world.chunk) return nullptr;
  for (const Company& company : set.rules->companies) {
    bool is_met = !company.needs[world[at]];
    for (int side = 0; side < 4 && !is_met; ++side) {
      const auto next = neighbour_in(world, at, side);
      is_met = next && company.gives[world[*next]];
    }
    if (!is_met) return &company;
  }
  return nullptr;
}

std::vector<Pin> pins_in(const TileSet& set, const Constraints& constraints, const World& world) {
  validate_tiles(set, constraints);
  std::vector<Pin> pins;
  for (Pin pin : constraints.pins) {
    for (int axis = 0; world.chunk && axis < 2; ++axis) {
      const std::int64_t origin = std::int64_t{(*world.chunk)[axis]} * world.size[axis];
      for (int* bound : {&pin.region.low[axis], &pin.region.end[axis]}) {
        *bound = static_cast<int>(std::clamp<std::int64_t>(*bound - origin, 0, world.size[axis]));
      }
    }
    if (world.chunk && (pin.region.size()[0] == 0 || pin.region.size()[1] == 0)) continue;
    validate_region(set, pin.region, world.size);
    pins.push_back(std::move(pin));
  }
  Region between{{}, world.size};
  const auto add_layer = [&](const std::vector<TileId>& tiles, int side) {
    if (tiles.empty()) return;
    pins.push_back({face_region(world.size, side), tiles});
    if (side % 2 == 0) ++between.low[side / 2];
    if (side % 2 == 1) --between.end[side / 2];
  };
  add_layer(constraints.ground, set.dimensions == 2 ? 3 : 4);
  add_layer(constraints.sky, set.dimensions == 2 ? 2 : 5);
  for (int side = 0; side < 4 && !constraints.border.empty(); ++side) {
    if (!world.wrap[side / 2]) pins.push_back({overlap(face_region(world.size, side), between), constraints.border});
  }
  for (int side = world.chunk ? 4 : 0; side < 6; ++side) {
    Pin pin{face_region(world.size, side), {}};
    for (std::size_t tile = 0; tile < set.oriented.size(); ++tile) {
      if (!(set.oriented[tile].barred_edges >> side & 1)) pin.tiles.push_back(static_cast<TileId>(tile));
    }
    if (!world.wrap[side / 2] && pin.tiles.size() < set.oriented.size()) pins.push_back(std::move(pin));
  }
  return pins;
}

std::vector<bool> counted_tiles(const TileSet& set, const Count& count) {
  std::vector<bool> counted(set.oriented.size());
  for (const TileId tile : count.tiles) counted[tile - set.oriented[tile].part] = true;
  return counted;
}

std::string describe(const TileSet& set, const Count& count, std::size_t found) {
  return with_commas(found) + " of " + list_of(set, count.tiles) + ", where " +
         (found < count.least ? "at least " + with_commas(count.least) : "at most " + with_commas(count.most)) +
         " are asked for";
}

std::vector<std::uint8_t> walkable_sides(const TileSet& set, const Constraints& constraints) {
  std::vector<std::uint8_t> sides(set.oriented.size());
  for (const TileId tile : constraints.walkable) sides[tile] = 63;
  for (std::size_t tile = 0; tile < sides.size() && constraints.walkable.empty(); ++tile) {
    sides[tile] = set.oriented[tile].walkable_sides;
  }
  if (*std::max_element(sides.begin(), sides.end()) == 0) {
    throw Error(ErrorKind::kUsage, "no tile is \"walkable\"; mark some in the set, or name them with `walkable`",
                set.file)
        .about({"walkable"});
  }
  return sides;
}

int Islands::largest() const { return static_cast<int>(std::max_element(sizes.begin(), sizes.end()) - sizes.begin()); }

Islands find_islands(const World& world, const std::vector<std::uint8_t>& walkable) {
  Islands islands{std::vector<int>(world.cells.size(), -1), {}};
  std::vector<Int3> waiting;
  for (std::size_t start = 0; start < world.cells.size(); ++start) {
    if (walkable[world.cells[start]] == 0 || islands.of_cell[start] >= 0) continue;
    const int island = islands.of_cell[start] = static_cast<int>(islands.sizes.size());
    std::size_t& size = islands.sizes.emplace_back(1);
    waiting = {place_of(start, world.size)};
    flood(world, walkable, waiting,
          [&](std::size_t cell) { return std::exchange(islands.of_cell[cell], island) < 0 && ++size; });
  }
  return islands;
}

}  // namespace groundwork::tiles
