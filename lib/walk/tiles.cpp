#include "tiles.h"

#include <bit>
#include <map>
#include <numbers>

#include "batches.h"
#include "groundwork/core/text.h"

namespace groundwork::walking {
namespace {

constexpr std::size_t kMostTiles = 16384;
constexpr int kReferenceBits = 22;  // Detour shares these between a tile's number and a polygon's

[[noreturn]] void refuse_size(const std::string& limit) {
  throw Error(ErrorKind::kBadInput,
              "too much floor for one navigation mesh (" + limit + "); check `metres_per_unit`, or clip the mesh")
      .about({"metres_per_unit"});
}

struct TileRange {
  int first_x, last_x, first_z, last_z;
};

Box box_of(const Mesh& mesh, const Triangle& triangle) {
  Box box;
  for (const std::uint32_t corner : triangle) box.grow(mesh.vertices[corner]);
  return box;
}

TileRange tiles_near(const Box& box, const TileGrid& grid, float margin) {
  const auto index = [&grid](float position) { return static_cast<int>(std::floor(position / grid.tile_m)); };
  return {index(box.min.x - margin), index(box.max.x + margin), index(box.min.z - margin), index(box.max.z + margin)};
}

std::vector<Tile> tiles_with_floor(const Mesh& mesh, const Agent& agent) {
  const TileGrid grid(agent);
  const float border_m = grid.cell_m * TileGrid::kBorderCells;
  std::map<std::pair<int, int>, Tile> tiles;
  for (const Triangle& triangle : mesh.triangles) {
    if (!is_floor(mesh, triangle, agent)) continue;
    const Box box = box_of(mesh, triangle);
    const TileRange range = tiles_near(box, grid, border_m);
    for (int x = range.first_x; x <= range.last_x; ++x) {
      for (int z = range.first_z; z <= range.last_z; ++z) {
        Tile& tile = tiles[{x, z}];
        tile.lowest_floor = std::min(tile.lowest_floor, box.min.y);
        tile.highest_floor = std::max(tile.highest_floor, box.max.y);
        if (tiles.size() > kMostTiles)
          refuse_size(with_commas(kMostTiles) + " tiles of " + to_fixed(grid.tile_m, 1) + " m");
      }
    }
  }
  for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
    const TileRange range = tiles_near(box_of(mesh, mesh.triangles[index]), grid, border_m);
    for (int x = range.first_x; x <= range.last_x; ++x) {
      const auto end = tiles.upper_bound({x, range.last_z});
      for (auto tile = tiles.lower_bound({x, range.first_z}); tile != end; ++tile)
        tile->second.triangles.push_back(index);
    }
  }
  std::vector<Tile> list;
  for (auto& [place, tile] : tiles) {
    std::tie(tile.x, tile.z) = place;
    list.push_back(std::move(tile));
  }
  return list;
}

}  // namespace

bool is_floor(const Mesh& mesh, const Triangle& triangle, const Agent& agent) {
  const Vec3 normal = area_normal(mesh, triangle);
  return normal.y > length(normal) * std::cos(agent.max_slope_degrees * std::numbers::pi_v<float> / 180);
}

TiledNavMesh build_tiles(const Mesh& mesh, const Agent& agent, const Progress& progress) {
  const std::vector<Tile> tiles = tiles_with_floor(mesh, agent);
  TiledNavMesh result{std::vector<std::vector<unsigned char>>(tiles.size()), std::make_unique<dtNavMesh>()};
  for_ranges_with_progress(tiles.size(), progress, "navigation mesh", [&](std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index)
      result.tile_data[index] = build_tile(mesh, agent, tiles[index]);
  });
  std::erase_if(result.tile_data, [](const auto& data) { return data.empty(); });

  dtNavMeshParams layout{};
  layout.tileWidth = layout.tileHeight = TileGrid(agent).tile_m;
  layout.maxTiles = std::bit_ceil(result.tile_data.size() + 1);
  layout.maxPolys = (1 << kReferenceBits) / layout.maxTiles;
  if (dtStatusFailed(result.detour->init(&layout))) throw std::bad_alloc();
  for (std::vector<unsigned char>& data : result.tile_data) {
    if (reinterpret_cast<const dtMeshHeader*>(data.data())->polyCount > layout.maxPolys)
      refuse_size("too many polygons");
    if (dtStatusFailed(result.detour->addTile(data.data(), data.size(), 0, 0, nullptr))) throw std::bad_alloc();
  }
  return result;
}

}  // namespace groundwork::walking
