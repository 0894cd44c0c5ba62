// The solver as the rest of the module sees it, whatever the width of its bit sets.
#pragma once

#include <functional>
#include <memory>

#include "groundwork/tiles/generate.h"
#include "solve/regions.h"
#include "solve/rules.h"

namespace groundwork::tiles {

inline constexpr TileId kNoTile = 0xffff;

// For a cell's index, the tiles that it is held to, or null.
using Narrowing = std::function<const Word*(std::size_t cell)>;

struct Problem {
  Int3 size{};
  Wrap wrap{};
  std::uint64_t seed = 0;
  std::vector<Pin> pins{};       // inside the world
  std::vector<TileId> banned{};  // everywhere
  std::vector<TileId> kept{};    // empty, or for each cell the tile that it keeps or kNoTile
  bool endless = false;          // tiles of several cells may cross the sides
};

class Filler {
 public:
  virtual ~Filler() = default;

  // Fills the world, trying ever slower methods. The settings give the order, the effort and the neighbourhoods.
  virtual std::optional<Failure> fill(const GenerateSettings& settings) = 0;
  // Works out each cell's options, as fill() does first, and takes over a world that is valid.
  virtual std::optional<Failure> adopt(const std::vector<TileId>& cells) = 0;
  // Fills a region of the full world anew. If that fails, the world stays as it was.
  virtual bool refill(const Region& region, const Narrowing& narrow) = 0;

  // Refills the region window by window, so that it stays valid and little is left of what it held.
  virtual void stir(const Region& region) = 0;

  // What the constraints leave a cell.
  virtual const Word* options(std::size_t cell) const = 0;
  virtual std::uint64_t work() const = 0;
  virtual World& world() = 0;
  virtual Random& random() = 0;
  // Moves the world out, unless there is a failure.
  virtual Generated finish(std::optional<Failure> failure) = 0;
};

// The set must outlive it.
std::unique_ptr<Filler> make_filler(const TileSet& set, Problem problem);

// "a, b, c and 9 more".
std::string list_of(const TileSet& set, const std::vector<TileId>& tiles);

}  // namespace groundwork::tiles
