// What the solver and verify() both need to know about constraints.
#pragma once

#include "groundwork/tiles/world.h"
#include "set/world_rules.h"

namespace groundwork::tiles {

// These throw kUsage.
void validate_size(const TileSet& set, Int3 size, Wrap wrap);
void validate_world(const TileSet& set, const World& world);
void validate_region(const TileSet& set, const Region& region, Int3 size);
void validate_tiles(const TileSet& set, const Constraints& constraints);

// `constraints`, and what the set's own rules ask of a world of that shape. A chunk is asked nothing.
Constraints with_rules(const TileSet& set, const World& shape, Constraints constraints);
// Whether the cell's tile lacks a neighbour that a rule asks for, and if so that rule.
const Company* missing_company(const TileSet& set, const World& world, Int3 at);

// The pins, and the border, ground and sky as pins. A chunk gets its own part of each pin. Throws kUsage.
std::vector<Pin> pins_in(const TileSet& set, const Constraints& constraints, const World& world);

// For each oriented tile, whether it adds one to the count.
std::vector<bool> counted_tiles(const TileSet& set, const Count& count);
std::string describe(const TileSet& set, const Count& count, std::size_t found);

// For each oriented tile, a bit for each side that one can walk through. Throws kUsage if there is none.
std::vector<std::uint8_t> walkable_sides(const TileSet& set, const Constraints& constraints);

struct Islands {
  std::vector<int> of_cell;  // -1 where nobody can walk
  std::vector<std::size_t> sizes;

  int largest() const;
};

Islands find_islands(const World& world, const std::vector<std::uint8_t>& walkable);

}  // namespace groundwork::tiles
