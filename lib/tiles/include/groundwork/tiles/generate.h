#pragma once

#include <optional>
#include <string>

#include "groundwork/tiles/neighbourhoods.h"
#include "groundwork/tiles/world.h"

namespace groundwork::tiles {

enum class Order {
  kScanline,       // row by row: the fast one
  kFewestOptions,  // always propagates live
};

struct GenerateSettings {
  Int3 size{};  // of the world, or of a chunk
  Wrap wrap{};
  std::uint64_t seed = 0;
  Order order = Order::kScanline;
  Constraints constraints;
  double effort = 1;                               // scales the bound on the search, which counts steps and not time
  const Neighbourhoods* neighbourhoods = nullptr;  // of the same set; without them, propagation is live
};

struct Failure {
  bool proven_impossible = false;  // else the effort ran out
  Int3 cell{};
  std::vector<TileId> tiles;  // those in conflict
  std::string cause;          // names the cell and the tiles
};

struct Generated {
  World world;  // has passed verify(); without cells after a failure
  std::optional<Failure> failure;
  std::size_t repairs = 0;      // dead ends that were erased and filled again
  bool fell_back = false;       // the first method gave up, and a slower one took over
  bool dropped_layout = false;  // the set asks for a layout, but the world was filled without one
};

// The set's own rules add to the constraints. The same set, settings and radius give the same world on every machine.
// All three throw kUsage for settings that are out of range or contradict each other.
Generated generate(const TileSet& set, const GenerateSettings& settings);

// Fills the region anew and keeps the other cells. The size comes from `from`, and so does wrap-around.
Generated regenerate(const TileSet& set, const World& from, const Region& region, const GenerateSettings& settings);

// A piece of an endless world, which fits the pieces beside it that have the same settings. Pins are in the endless
// world's cells. Borders, wrap-around, counts and connectivity are refused.
Generated generate_chunk(const TileSet& set, std::array<int, 2> chunk, const GenerateSettings& settings);

}  // namespace groundwork::tiles
