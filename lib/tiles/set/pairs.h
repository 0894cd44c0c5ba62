#pragma once

#include "groundwork/tiles/tileset.h"

namespace groundwork::tiles {

// Says whether `other` may lie on that side of `tile`, and so `tile` on the opposite side of `other`.
inline void set_pair(TileSet& set, std::size_t tile, int side, std::size_t other, bool fits) {
  const auto set_bit = [&](std::size_t from, int towards, std::size_t to) {
    std::uint64_t& word = set.neighbour_bits[(towards * set.oriented.size() + from) * set.words() + to / 64];
    word = (word & ~(std::uint64_t{1} << to % 64)) | std::uint64_t{fits} << to % 64;
  };
  set_bit(tile, side, other);
  set_bit(other, side ^ 1, tile);
}

}  // namespace groundwork::tiles
