// Regions in a world that may wrap around. On such an axis a region may reach one turn past either end.
#pragma once

#include <algorithm>

#include "groundwork/tiles/world.h"

namespace groundwork::tiles {

constexpr Int3 sum(Int3 a, Int3 b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
constexpr Int3 difference(Int3 a, Int3 b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
constexpr Region one_cell(Int3 at) { return {at, sum(at, {1, 1, 1})}; }

constexpr int wrapped(int at, int size) {
  while (at < 0) at += size;
  while (at >= size) at -= size;
  return at;
}

constexpr std::size_t wrapped_index(Int3 at, Int3 size) {
  return index_of({wrapped(at[0], size[0]), wrapped(at[1], size[1]), wrapped(at[2], size[2])}, size);
}

// May have sizes below zero, which for_each_cell takes as empty.
constexpr Region overlap(Region a, const Region& b) {
  for (int axis = 0; axis < 3; ++axis) {
    a.low[axis] = std::max(a.low[axis], b.low[axis]);
    a.end[axis] = std::min(a.end[axis], b.end[axis]);
  }
  return a;
}

// It never holds a cell twice.
inline Region grown(Region region, int margin, const World& world) {
  for (int axis = 0; axis < 3; ++axis) {
    region.low[axis] -= margin;
    region.end[axis] += margin;
    if (world.wrap[axis] && region.end[axis] - region.low[axis] < world.size[axis]) continue;
    region.low[axis] = world.wrap[axis] ? 0 : std::max(region.low[axis], 0);
    region.end[axis] = world.wrap[axis] ? world.size[axis] : std::min(region.end[axis], world.size[axis]);
  }
  return region;
}

// The cell on that side, unless the world ends there.
inline std::optional<Int3> neighbour_in(const World& world, Int3 at, int side) {
  const int axis = side / 2, moved = at[axis] + (side % 2 == 0 ? -1 : 1);
  at[axis] = wrapped(moved, world.size[axis]);
  return at[axis] == moved || world.wrap[axis] ? std::optional(at) : std::nullopt;
}

// Walks on from the cells in `waiting`, through the sides that `walkable` has for each tile, and from each cell whose
// index `claim` accepts.
template <typename Claim>
void flood(const World& world, const std::vector<std::uint8_t>& walkable, std::vector<Int3>& waiting,
           const Claim& claim) {
  while (!waiting.empty()) {
    const Int3 at = waiting.back();
    waiting.pop_back();
    for (int side = 0; side < 6; ++side) {
      const auto next = walkable[world[at]] >> side & 1 ? neighbour_in(world, at, side) : std::nullopt;
      if (next && (walkable[world[*next]] >> (side ^ 1) & 1) && claim(index_of(*next, world.size)))
        waiting.push_back(*next);
    }
  }
}

}  // namespace groundwork::tiles
