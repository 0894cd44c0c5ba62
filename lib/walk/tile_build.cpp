// Recast's stages, for one tile.
#include <recastnavigation/DetourAlloc.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <numbers>

#include "tiles.h"

namespace groundwork::walking {
namespace {

// Where spans merge, Recast keeps the higher number.
constexpr unsigned char kSteepArea = 1, kFloorArea = RC_WALKABLE_AREA;

constexpr float kSmallestIslandM2 = 0.25f;
constexpr float kContourErrorCells = 1.3f;
constexpr int kLongestEdgeCells = 96;
constexpr int kCornersPerPolygon = 6;

template <typename Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

template <typename Object>
Owned<Object> owned(Object* object, void (*release)(Object*)) {
  if (object == nullptr) throw std::bad_alloc();
  return {object, release};
}

// A span, and the cell that it is in.
struct Cursor {
  int x, z, span;

  // False, and no move, if nothing is within a step that way.
  bool advance(const rcCompactHeightfield& field, int direction) {
    const int layer = rcGetCon(field.spans[span], direction);
    if (layer == RC_NOT_CONNECTED) return false;
    x += rcGetDirOffsetX(direction);
    z += rcGetDirOffsetY(direction);
    span = field.cells[x + z * field.width].index + layer;
    return true;
  }
};

class TileBuilder {
 public:
  TileBuilder(const Agent& agent, const Tile& tile) : agent_(agent), tile_(tile), grid_(agent) {
    const float border_m = grid_.cell_m * TileGrid::kBorderCells, headroom_m = 2 * agent.height_m;
    // Heights have 13 bits, and headroom 8.
    layer_m_ =
        std::max(agent.height_m / 170, (tile.highest_floor - tile.lowest_floor + 2 * headroom_m) / RC_SPAN_MAX_HEIGHT);
    const float bottom = std::floor((tile.lowest_floor - agent.height_m) / layer_m_) * layer_m_;
    box_.min = {tile.x * grid_.tile_m - border_m, bottom, tile.z * grid_.tile_m - border_m};
    box_.max = {(tile.x + 1) * grid_.tile_m + border_m, tile.highest_floor + headroom_m,
                (tile.z + 1) * grid_.tile_m + border_m};
    height_ = std::max(3, static_cast<int>(std::ceil(agent.height_m / layer_m_)));
    // One less than the step, as both of its ends are rounded; but enough for the steepest slope across two cells.
    const float slope = std::min(std::tan(agent.max_slope_degrees * std::numbers::pi_v<float> / 180), 3.0f);
    steepest_per_cell_ = static_cast<int>(std::ceil(grid_.cell_m * slope / layer_m_));
    climb_ = std::max(static_cast<int>(agent.step_height_m / layer_m_ + 0.01f) - 1,
                      static_cast<int>(std::ceil(3 * grid_.cell_m * slope / layer_m_)));
  }

  std::vector<unsigned char> build(const Mesh& mesh) {
    const auto open_space = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    check(rcBuildCompactHeightfield(&context_, height_, climb_, *rasterised(mesh), *open_space));
    if (open_space->spanCount == 0) return {};
    resolve_steep_spans(*open_space);
    check(rcErodeWalkableArea(&context_, TileGrid::kCellsPerRadius, *open_space));
    check(rcBuildLayerRegions(&context_, *open_space, TileGrid::kBorderCells,
                              static_cast<int>(kSmallestIslandM2 / (grid_.cell_m * grid_.cell_m))));

    const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    check(rcBuildContours(&context_, *open_space, kContourErrorCells, kLongestEdgeCells, *contours));
    if (contours->nconts == 0) return {};
    const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    check(rcBuildPolyMesh(&context_, *contours, kCornersPerPolygon, *polygons));
    if (polygons->npolys == 0) return {};
    const auto heights = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    check(rcBuildPolyMeshDetail(&context_, *polygons, *open_space, 1.5f * agent_.radius_m, 0.25f * agent_.radius_m,
                                *heights));
    return detour_data(*polygons, *heights);
  }

 private:
  void check(bool done) const {
    if (done) return;
    throw Error(ErrorKind::kResource,
                "Recast could not build tile " + std::to_string(tile_.x) + ", " + std::to_string(tile_.z));
  }

  Owned<rcHeightfield> rasterised(const Mesh& mesh) {
    constexpr int kCells = TileGrid::kCellsPerTile + 2 * TileGrid::kBorderCells;
    auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
    check(rcCreateHeightfield(&context_, *solid, kCells, kCells, floats(box_.min), floats(box_.max), grid_.cell_m,
                              layer_m_));
    for (const std::uint32_t index : tile_.triangles) {
      const Triangle& triangle = mesh.triangles[index];
      const unsigned char other_area = area_normal(mesh, triangle).y > 0 ? kSteepArea : RC_NULL_AREA;
      check(rcRasterizeTriangle(&context_, floats(mesh.vertices[triangle[0]]), floats(mesh.vertices[triangle[1]]),
                                floats(mesh.vertices[triangle[2]]),
                                is_floor(mesh, triangle, agent_) ? kFloorArea : other_area, *solid, climb_));
    }
    rcFilterLowHangingWalkableObstacles(&context_, climb_, *solid);
    rcFilterLedgeSpans(&context_, height_, climb_, *solid);
    rcFilterWalkableLowHeightSpans(&context_, height_, *solid);
    return solid;
  }

  // A scan's kerbs, risers and pebbles have sloping sides, which Recast alone would take for cliffs. A steep span is
  // floor if it lies on a short run from floor to floor that is no higher than a step.
  void resolve_steep_spans(rcCompactHeightfield& field) const {
    std::vector<unsigned char> areas(field.areas, field.areas + field.spanCount);
    for (int z = 0; z < field.height; ++z) {
      for (int x = 0; x < field.width; ++x) {
        const rcCompactCell& cell = field.cells[x + z * field.width];
        for (int span = cell.index, end = cell.index + cell.count; span < end; ++span) {
          if (areas[span] == kSteepArea) areas[span] = lies_on_a_step(field, {x, z, span}) ? kFloorArea : RC_NULL_AREA;
          if (areas[span] == kFloorArea && tops_too_high_a_step(field, {x, z, span})) areas[span] = RC_NULL_AREA;
        }
      }
    }
    std::copy(areas.begin(), areas.end(), field.areas);
  }

  // Recast measures a step from cell to cell. The capsule steps up from a radius back, so for it a slope at the foot
  // is part of the step.
  bool tops_too_high_a_step(const rcCompactHeightfield& field, Cursor top) const {
    for (int direction = 0; direction < 4; ++direction) {
      Cursor at = top;
      bool on_the_riser = true;
      for (int cells = 0; cells < TileGrid::kCellsPerRadius; ++cells) {
        const int before = field.spans[at.span].y;
        if (!at.advance(field, direction)) break;
        const bool steep = before - field.spans[at.span].y > steepest_per_cell_;
        if (cells == 0 ? !steep : steep && !on_the_riser) break;  // no step, or the next one down
        on_the_riser = steep;
        if (field.spans[top.span].y - field.spans[at.span].y > climb_) return true;
      }
    }
    return false;
  }

  bool lies_on_a_step(const rcCompactHeightfield& field, Cursor start) const {
    int lowest = field.spans[start.span].y, highest = lowest;
    std::array<bool, 4> reaches_floor{};
    for (int direction = 0; direction < 4; ++direction) {
      Cursor at = start;
      for (int cells = 0;
           cells < TileGrid::kCellsPerRadius && field.areas[at.span] != kFloorArea && at.advance(field, direction);
           ++cells) {
        lowest = std::min<int>(lowest, field.spans[at.span].y);
        highest = std::max<int>(highest, field.spans[at.span].y);
      }
      reaches_floor[direction] = field.areas[at.span] == kFloorArea;
    }
    return highest - lowest <= climb_ &&
           ((reaches_floor[0] && reaches_floor[2]) || (reaches_floor[1] && reaches_floor[3]));
  }

  std::vector<unsigned char> detour_data(rcPolyMesh& polygons, const rcPolyMeshDetail& heights) const {
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams tile{};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyAreas = polygons.areas;
    tile.polyFlags = polygons.flags;
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.detailMeshes = heights.meshes;
    tile.detailVerts = heights.verts;
    tile.detailVertsCount = heights.nverts;
    tile.detailTris = heights.tris;
    tile.detailTriCount = heights.ntris;
    tile.walkableHeight = agent_.height_m;
    tile.walkableRadius = agent_.radius_m;
    tile.walkableClimb = static_cast<float>(climb_) * layer_m_;
    tile.tileX = tile_.x;
    tile.tileY = tile_.z;
    rcVcopy(tile.bmin, polygons.bmin);
    rcVcopy(tile.bmax, polygons.bmax);
    tile.cs = grid_.cell_m;
    tile.ch = layer_m_;
    tile.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    check(dtCreateNavMeshData(&tile, &data, &size));
    const std::unique_ptr<void, void (*)(void*)> owner(data, dtFree);
    return {data, data + size};
  }

  const Agent& agent_;
  const Tile& tile_;
  TileGrid grid_;
  rcContext context_{false};
  Box box_;
  float layer_m_;
  int steepest_per_cell_ = 0;  // in layers
  int height_, climb_;         // in layers
};

}  // namespace

std::vector<unsigned char> build_tile(const Mesh& mesh, const Agent& agent, const Tile& tile) {
  return TileBuilder(agent, tile).build(mesh);
}

}  // namespace groundwork::walking
