#include "groundwork/tiles/diagnose.h"

#include <set>

#include "seams/mends.h"
#include "set/orientation.h"
#include "set/rasters.h"
#include "solve/rules.h"

namespace groundwork::tiles {
namespace {

// The orientation that undoes this one.
int inverse_of(int orientation) { return orientation < 4 ? (4 - orientation) % 4 : orientation; }

// Where the designer finds that voxel of an oriented tile.
Int3 as_drawn(const TileSet& set, TileId tile, Int3 voxel) {
  const Int3 size = set.tile_size, from_centre{2 * voxel[0] + 1 - size[0], 2 * voxel[1] + 1 - size[1], 0};
  const Int3 turned = oriented_vector(from_centre, inverse_of(set.oriented[tile].orientation), set.dimensions);
  return {(turned[0] + size[0] - 1) / 2, (turned[1] + size[1] - 1) / 2, voxel[2]};
}

std::optional<NearMiss> nearest_miss(const TileSet& set, TileId tile, int side) {
  if (volume(set.tile_size) == 0) return std::nullopt;
  std::optional<NearMiss> nearest;
  const Raster& look = set.oriented[tile].look;
  for (std::size_t other = 0; other < set.oriented.size(); ++other) {
    if (set.oriented[other].inner_sides >> (side ^ 1) & 1) continue;
    NearMiss miss{.tile = static_cast<TileId>(other)};
    for_each_cell(face_region(set.tile_size, side), [&](Int3 at) {
      Int3 across = at;
      across[side / 2] = set.tile_size[side / 2] - 1 - at[side / 2];
      const Colour there = set.oriented[other].look[across];
      if (look[at] == there || miss.differences++ > 0) return;
      miss = {miss.tile, 1, as_drawn(set, tile, at), as_drawn(set, miss.tile, across), look[at], there};
    });
    if (!nearest || miss.differences < nearest->differences) nearest = miss;
  }
  return nearest;
}

// Removes tiles with a side that none of the remaining ones fits, until all that remain support each other.
std::vector<TileId> find_unplaceable(const TileSet& set) {
  std::vector<Word> alive(set.words(), ~Word{0});
  const auto is_supported = [&](std::size_t tile, int side) {
    if (side >= 4 && !(set.oriented[tile].inner_sides >> side & 1)) return true;
    Word any = 0;
    for (std::size_t w = 0; w < alive.size(); ++w) any |= set.neighbours(tile, side)[w] & alive[w];
    return any != 0;
  };
  std::vector<TileId> removed;
  for (std::size_t before = SIZE_MAX; before != removed.size();) {
    before = removed.size();
    for (std::size_t tile = 0; tile < set.oriented.size(); ++tile) {
      for (int side = 0; side < 6 && has_bit(alive.data(), tile); ++side) {
        if (is_supported(tile, side)) continue;
        clear_bit(alive.data(), tile);
        removed.push_back(static_cast<TileId>(tile));
      }
    }
  }
  std::sort(removed.begin(), removed.end());
  return removed;
}

}  // namespace

bool Diagnosis::has_faults() const { return !unplaceable.empty(); }

bool can_fill_any_size(const TileSet& set) { return find_unplaceable(set).size() < set.oriented.size(); }

Diagnosis diagnose(const TileSet& set) {
  Diagnosis diagnosis{{}, find_unplaceable(set)};
  std::set<Int3> listed;
  for (std::size_t id = 0; id < set.oriented.size(); ++id) {
    const OrientedTile& tile = set.oriented[id];
    for (int side = 0; side < 2 * set.dimensions; ++side) {
      const Word* neighbours = set.neighbours(id, side);
      if (std::any_of(neighbours, neighbours + set.words(), [](Word word) { return word != 0; })) continue;
      const int drawn_side = oriented_side(side, inverse_of(tile.orientation), set.dimensions);
      if (!listed.insert({tile.tile, drawn_side, tile.part}).second) continue;
      diagnosis.unmatched.push_back({static_cast<TileId>(id), side, nearest_miss(set, static_cast<TileId>(id), side)});
    }
  }
  diagnosis.mends = find_mends(set, diagnosis);
  return diagnosis;
}

std::string text_of(Colour colour) {
  if (colour == 0) return "empty";
  std::string text = "#";
  for (int channel = 0; channel < (colour >= kOpaque ? 3 : 4); ++channel) {
    for (const int shift : {4, 0}) text += "0123456789abcdef"[colour >> (8 * channel + shift) & 15];
  }
  return text;
}

}  // namespace groundwork::tiles
