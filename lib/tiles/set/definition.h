// What tileset.json says beyond the TileSet itself, on its way to oriented tiles and their neighbours.
#pragma once

#include "groundwork/containers/json.h"
#include "groundwork/tiles/tileset.h"
#include "pieces/dressing.h"

namespace groundwork::tiles {

// For each orientation, which variant of a symmetry class it is.
using Variants = std::array<int, 8>;

// Null unless `symmetry` is one of WaveFunctionCollapse's X, I, \, L, T and F.
const Variants* variants_of(std::string_view symmetry);

struct TileDefinition {
  JsonValue json;
  double weight = 1;
  std::vector<int> orientations{};
  const Variants* symmetry = nullptr;  // if set, this decides which orientations are the same, and looks don't
  std::vector<Raster> looks{};         // none, one to turn, or one for each variant of the symmetry
  std::array<std::vector<std::string>, 6> sockets{};
  std::uint8_t walkable_sides = 0, barred_edges = 0;
  int front = 0;
  bool shows_front = false;  // a rule depends on it, so orientations that look the same stay apart
  Dressing dressing{};
};

struct PairRule {
  std::array<int, 2> tiles{}, orientations{};
  int side = 1;  // of the first tile
};

struct Definition {
  std::vector<TileDefinition> tiles;
  std::vector<PairRule> allowed, forbidden;
  bool has_wildcards = false;                               // a star in a socket stands for any text
  bool shares_weights = false;                              // a tile's weight is for all its orientations together
  std::vector<std::array<std::string, 2>> fitting_sockets;  // lists of patterns
};

// Fills in `oriented`, `neighbour_bits` and each tile's `first_oriented`.
void expand(const Definition& definition, TileSet& set);

}  // namespace groundwork::tiles
