#include "seams/tile_seams.h"

#include "export/looks.h"
#include "groundwork/containers/bytes.h"
#include "groundwork/core/hash.h"
#include "groundwork/core/lists.h"
#include "groundwork/tiles/diagnose.h"
#include "pieces/dressing.h"
#include "set/orientation.h"
#include "solve/rules.h"
#include "tiled/style.h"

namespace groundwork::tiles {
namespace {

constexpr float kVisibleShare = 0.25f;

Relief relief_of_tile(const TileSet& set, const OrientedTile& oriented) {
  const Tile& tile = set.tiles[oriented.tile];
  if (volume(set.tile_size) > 0) return relief_of(oriented.look, set.dimensions);
  if (!tile.dressing) return {};
  const Int3 cells = oriented_size(tile.cells, oriented.orientation);
  Int3 cell = place_of(oriented.part, cells);
  if (set.dimensions == 2) cell[1] = cells[1] - 1 - cell[1];
  const Vec3 size = set.cell_size_m;
  return relief_of(merged(tile.dressing->parts_with(0), orienting_transform(set, tile, oriented.orientation)),
                   {(cell[0] + 0.5f) * size.x, (cell[1] + 0.5f) * size.y, cell[2] * size.z}, size.x, size.y);
}

// The grain of planks or paving evens out.
Layer mean_of(const Seam& seam) {
  Layer mean{seam.middle().height, {}};
  for (const Spot& spot : seam.rows[1]) mean.colour += spot.floor.colour / kReliefSide;
  return mean;
}

}  // namespace

TileSeams::TileSeams(const TileSet& set) : is_painted_(volume(set.tile_size) > 0) {
  std::map<std::string, int> known;
  for (const OrientedTile& tile : set.oriented) {
    const Relief relief = relief_of_tile(set, tile);
    std::array<int, 4>& numbers = numbers_.emplace_back();
    for (int side = 0; side < 4; ++side) {
      const Seam seam = relief.seam(set.dimensions == 3 && side >= 2 ? side ^ 1 : side);
      const auto [entry, is_new] = known.emplace(Hasher().add(bytes_of(std::vector{seam})).hex(), seams_.size());
      numbers[side] = entry->second;
      if (is_new) seams_.push_back({seam, seam.wall(), seam.is_plain() ? std::optional(mean_of(seam)) : std::nullopt});
    }
  }
}

float TileSeams::break_between(std::size_t tile, int side, std::size_t other) const {
  const Known &a = seams_[number_of(tile, side)], &b = seams_[number_of(other, side ^ 1)];
  if (is_painted_) return share_apart(a.seam, b.seam);
  if (a.wall && b.wall) return look_alike(*a.wall, *b.wall) ? 0 : 1;
  if (a.wall || b.wall) return 1;
  if (a.plain && b.plain)
    return look_alike({0, a.plain->colour}, {0, b.plain->colour}, kGrainTolerance) && are_level(tile, side, other)
               ? 0
               : difference(a.seam, b.seam);
  return difference(a.seam, b.seam);
}

bool TileSeams::are_level(std::size_t tile, int side, std::size_t other) const {
  const Known &a = seams_[number_of(tile, side)], &b = seams_[number_of(other, side ^ 1)];
  return a.plain && b.plain && !a.wall && !b.wall && std::abs(a.plain->height - b.plain->height) <= kLevelTolerance;
}

std::vector<VisibleSeam> find_visible_seams(const TileSet& set) {
  // Tiles that are not drawn as squares meet elsewhere than at their pictures' edges.
  if (set.tiled_style && set.tiled_style->grid.orientation != "orthogonal") return {};
  const TileSeams seams(set);
  std::map<std::pair<int, int>, float> breaks;       // by the seams' numbers
  std::map<std::pair<int, int>, VisibleSeam> found;  // by the tiles, whatever their orientations
  for (std::size_t tile = 0; tile < set.oriented.size(); ++tile) {
    for (const int side : {1, 3}) {
      if (set.oriented[tile].inner_sides >> side & 1) continue;
      for (const TileId other : tiles_in(set, set.neighbours(tile, side))) {
        const auto [entry, is_new] =
            breaks.try_emplace({seams.number_of(tile, side), seams.number_of(other, side ^ 1)});
        if (is_new) entry->second = seams.break_between(tile, side, other);
        const bool is_meant = set.oriented[tile].sockets[side] != set.oriented[other].sockets[side ^ 1] &&
                              seams.are_level(tile, side, other);
        if (entry->second < kVisibleShare || is_meant) continue;
        const VisibleSeam seam{static_cast<TileId>(tile), other, side, entry->second, 0};
        ++found.try_emplace(std::minmax(set.oriented[tile].tile, set.oriented[other].tile), seam).first->second.pairs;
      }
    }
  }
  std::vector<VisibleSeam> list = mapped(found, [](const auto& entry) { return entry.second; });
  std::ranges::stable_sort(list, std::greater{}, &VisibleSeam::difference);
  return list;
}

}  // namespace groundwork::tiles
