// What a set's rules ask of a whole world, beyond which tiles may touch.
#pragma once

#include <cmath>

#include "groundwork/tiles/tileset.h"

namespace groundwork::tiles {

struct Bound {
  double value = 0;
  bool is_percent = false;

  std::size_t in(Int3 size) const {
    return static_cast<std::size_t>(is_percent ? std::round(value / 100 * volume(size)) : value);
  }
};

struct Quota {
  std::vector<TileId> tiles;
  Bound least, most;
};

// Each tile that `needs` it has one that `gives` it on at least one of its four sides.
struct Company {
  std::string rule;
  std::vector<bool> needs, gives;  // by oriented tile
};

// A plan of roads or walls, which is drawn before the tiles are chosen.
struct Layout {
  enum class Kind { kStreets, kRooms, kCircuit };

  Kind kind = Kind::kStreets;
  int least = 2, most = 5;         // the cells between one line and the next
  std::vector<std::uint8_t> arms;  // by oriented tile: a bit for each side that the line leaves by
};

struct WorldRules {
  std::vector<TileId> border;
  std::vector<Quota> quotas;
  std::vector<Company> companies;
  bool connected = false;
  std::optional<Layout> layout;
  // By oriented tile and side, the last rule that took a neighbour away.
  std::map<std::pair<int, int>, std::string> narrowed_by;
};

}  // namespace groundwork::tiles
