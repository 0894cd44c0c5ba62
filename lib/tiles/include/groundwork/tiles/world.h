#pragma once

#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "groundwork/tiles/tileset.h"

namespace groundwork::tiles {

inline constexpr std::size_t kMostCells = std::size_t{1} << 28;

using Wrap = std::array<bool, 3>;

struct World {
  Int3 size{};
  Wrap wrap{};                                // the axes on which the last cell also fits the first
  std::optional<std::array<int, 2>> chunk{};  // set for a piece of an endless world
  std::vector<TileId> cells{};                // by index_of
  std::uint64_t seed = 0;                     // picks the variants and props; 0 for a set that has none

  TileId operator[](Int3 at) const { return cells[index_of(at, size)]; }
  friend bool operator==(const World&, const World&) = default;
};

// Every cell of the region holds one of the tiles.
struct Pin {
  Region region;
  std::vector<TileId> tiles;
};

// How many of these tiles the world holds, together. A tile of several cells counts once.
struct Count {
  std::vector<TileId> tiles;
  std::size_t least = 0, most = std::numeric_limits<std::size_t>::max();
};

struct Constraints {
  std::vector<Pin> pins;
  // What the four sides, the lowest layer and the highest may hold; in 2D the last two are the bottom and top rows.
  // Empty means anything. Where a side meets a given ground or sky, that decides.
  std::vector<TileId> border, ground, sky;
  std::vector<Count> counts;
  bool connected = false;        // all walkable cells can be reached from each other
  std::vector<TileId> walkable;  // on all sides; if empty, the set's own walkable tiles count
};

struct Fault {
  std::optional<Int3> cell;
  std::string what;
};

struct Verdict {
  std::size_t bad_pairs = 0;
  std::size_t broken_constraints = 0;  // tiles of several cells that the edge cuts off count here too
  std::vector<Fault> faults;           // the first 20

  bool valid() const { return bad_pairs + broken_constraints == 0; }
};

// The set's own rules count too. Throws kUsage if the world or the constraints are not of this set.
Verdict verify(const TileSet& set, const World& world, const Constraints& constraints = {});

// How many cells hold each oriented tile.
std::vector<std::size_t> count_tiles(const TileSet& set, const World& world);

// The format of schemas/tile-world.schema.json. It names its tiles, so it outlives additions to the set.
// read_world throws kBadInput, and write_world_json kResource.
World read_world(const std::filesystem::path& path, const TileSet& set);
void write_world_json(const std::filesystem::path& path, const TileSet& set, const World& world);

}  // namespace groundwork::tiles
