#include "seams/tile_seams.h"

#include "export/looks.h"
#include "groundwork/containers/bytes.h"
#include "groundwork/core/hash.h"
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
  if (!tile.dressing) return volume(set.tile_size) > 0 ? relief_of(oriented.look, set.dimensions) : Relief{};
  const Int3 cells = oriented_size(tile.cells, oriented.orientation);
  Int3 cell = place_of(oriented.part, cells);
  if (set.dimensions == 2) cell[1] = cells[1] - 1 - cell[1];
  const Vec3 size = set.cell_size_m;
  return relief_of(merged(tile.dressing->parts_with(0), orienting_transform(set, tile, oriented.orientation)),
                   {(cell[0] + 0.5f) * size.x, (cell[1] + 0.5f) * size.y, cell[2] * size.z}, size.x, size.y);
}

}  // namespace

TileSeams::TileSeams(const TileSet& set) {
  std::map<std::string, int> known;
  for (const OrientedTile& tile : set.oriented) {
    const Relief relief = relief_of_tile(set, tile);
    std::array<int, 4>& numbers = numbers_.emplace_back();
    for (int side = 0; side < 4; ++side) {
      const Seam seam = relief.seam(set.dimensions == 3 && side >= 2 ? side ^ 1 : side);
      const auto [entry, is_new] = known.emplace(Hasher().add(bytes_of(std::vector{seam})).hex(), seams_.size());
      numbers[side] = entry->second;
      if (is_new)
        seams_.push_back({seam, seam.wall(), seam.is_plain() ? std::optional(seam.middle().height) : std::nullopt});
    }
  }
}

float TileSeams::break_between(std::size_t tile, int side, std::size_t other) const {
  const Known &a = seams_[number_of(tile, side)], &b = seams_[number_of(other, side ^ 1)];
  if (a.wall && b.wall) return look_alike(*a.wall, *b.wall) ? 0 : 1;
  if (a.wall || b.wall) return 1;
  const bool is_level =
      a.plain_height && b.plain_height && std::abs(*a.plain_height - *b.plain_height) <= kLevelTolerance;
  return is_level ? 0 : difference(a.seam, b.seam);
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
        if (entry->second < kVisibleShare) continue;
        const VisibleSeam seam{static_cast<TileId>(tile), other, side, entry->second, 0};
        ++found.try_emplace(std::minmax(set.oriented[tile].tile, set.oriented[other].tile), seam).first->second.pairs;
      }
    }
  }
  std::vector<VisibleSeam> list;
  for (const auto& entry : found) list.push_back(entry.second);
  std::ranges::stable_sort(list, std::greater{}, &VisibleSeam::difference);
  return list;
}

}  // namespace groundwork::tiles
