#include "seams/mends.h"

#include "groundwork/core/lists.h"
#include "groundwork/core/text.h"
#include "seams/tile_seams.h"
#include "set/world_rules.h"
#include "solve/filler.h"

namespace groundwork::tiles {
namespace {

class Adviser {
 public:
  Adviser(const TileSet& set, const Diagnosis& diagnosis) : set_(set), diagnosis_(diagnosis), seams_(set) {}

  // A side that has no neighbour at all is the cause, and one whose neighbours can't be placed only follows.
  Mend mend(TileId tile) const {
    Mend follows{tile, 0, ""};
    for (int side = 0; side < 6; ++side) {
      if (side >= 4 && !(set_.oriented[tile].inner_sides >> side & 1)) continue;
      const std::vector<TileId> fitting = tiles_in(set_, set_.neighbours(tile, side));
      if (fitting.empty()) return {tile, side, for_bare_side(tile, side)};
      if (follows.advice.empty() && std::ranges::all_of(fitting, [&](TileId other) { return is_dead(other); }))
        follows = {tile, side,
                   "it fits only " + list_of(set_, fitting) + " there, which can't be placed; mend that first"};
    }
    return follows;
  }

 private:
  bool is_dead(TileId tile) const { return std::ranges::binary_search(diagnosis_.unplaceable, tile); }
  const std::string& plain_name(std::size_t tile) const { return set_.tiles[set_.oriented[tile].tile].name; }

  // Another tile's orientation that has the same socket on some other side.
  std::optional<std::size_t> turnable(TileId tile, int side) const {
    const std::string& socket = set_.oriented[tile].sockets[side];
    for (std::size_t other = 0; other < set_.oriented.size() && socket.find('|') == std::string::npos; ++other) {
      const auto& sockets = set_.oriented[other].sockets;
      const bool turns = set_.tiles[set_.oriented[other].tile].first_oriented[1] >= 0;
      if (!turns && std::count(sockets.begin(), sockets.begin() + 4, socket) > 0 && sockets[side ^ 1] != socket)
        return other;
    }
    return std::nullopt;
  }

  std::string for_bare_side(TileId tile, int side) const {
    if (set_.rules && set_.rules->narrowed_by.contains({tile, side}))
      return "the rule " + quote(set_.rules->narrowed_by.at({tile, side})) +
             " leaves it no neighbour there; loosen that rule";
    if (side >= 4) return "no part of it follows there";
    const std::size_t likest = std::ranges::min(indices_below(set_.oriented.size()), {}, [&](std::uint32_t other) {
      return std::pair(seams_.break_between(tile, side, other), is_dead(other));
    });
    const std::string pair = "allow [" + quote(name_of(set_, tile)) + ", " + quote(kSideNames[side]) + ", " +
                             quote(name_of(set_, likest)) + "], the pair that looks best";
    if (set_.adjacency == Adjacency::kPairs) return "no pair names that side; " + pair;
    if (set_.adjacency == Adjacency::kColours) {
      for (const UnmatchedFace& face : diagnosis_.unmatched) {
        if (face.tile != tile || face.side != side || !face.nearest || face.nearest->differences == 0) continue;
        return "repaint " + with_commas(face.nearest->differences) +
               (set_.dimensions == 2 ? " of its pixels" : " of its voxels") + " to match " +
               quote(name_of(set_, face.nearest->tile)) + ", or draw a tile that continues it";
      }
      return "draw a tile that continues it, or " + pair;
    }
    const std::string &socket = set_.oriented[tile].sockets[side], &other = set_.oriented[likest].sockets[side ^ 1];
    const std::string lack =
        "no tile that may lie there has the socket " + quote(socket) + " on its " + kSideNames[side ^ 1] + " side; ";
    const bool are_single = (socket + other).find('|') == std::string::npos && socket != other;
    const std::string join = are_single
                                 ? "add the rule `socket " + socket + " fits " + other + "`, which is the side of " +
                                       quote(name_of(set_, likest)) + " that looks most like it"
                                 : pair;
    const auto turned = turnable(tile, side);
    return lack + (turned ? "give " + quote(plain_name(*turned)) + " \"rotate\": true, or " : "") + join;
  }

  const TileSet& set_;
  const Diagnosis& diagnosis_;
  TileSeams seams_;
};

}  // namespace

std::vector<Mend> find_mends(const TileSet& set, const Diagnosis& diagnosis) {
  if (diagnosis.unplaceable.empty()) return {};
  const Adviser adviser(set, diagnosis);
  std::vector<Mend> mends;
  for (const TileId tile : diagnosis.unplaceable) {
    if (mends.empty() || set.oriented[mends.back().tile].tile != set.oriented[tile].tile)
      mends.push_back(adviser.mend(tile));
  }
  return mends;
}

}  // namespace groundwork::tiles
