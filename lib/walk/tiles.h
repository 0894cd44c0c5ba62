#pragma once

#include <recastnavigation/DetourNavMesh.h>

#include <memory>

#include "groundwork/core/agent.h"
#include "groundwork/core/progress.h"
#include "groundwork/mesh/mesh.h"

// This module's private code works in Y-up metres, as Recast does, with the mesh centred on the origin.
namespace groundwork::walking {

struct Tile {
  int x = 0, z = 0;
  std::vector<std::uint32_t> triangles;  // all that touch it or its border
  float lowest_floor = kInfinity, highest_floor = -kInfinity;
};

struct TileGrid {
  static constexpr int kCellsPerTile = 256;
  // Fine enough that a gap a fifth wider than the agent stays open, at any angle to the grid.
  static constexpr int kCellsPerRadius = 8;
  static constexpr int kBorderCells = 3 * kCellsPerRadius;

  explicit TileGrid(const Agent& agent) : cell_m(agent.radius_m / kCellsPerRadius), tile_m(cell_m * kCellsPerTile) {}

  float cell_m, tile_m;
};

// Whether the triangle faces up, and is no steeper than the agent can walk.
bool is_floor(const Mesh& mesh, const Triangle& triangle, const Agent& agent);

// Detour's data for one tile; empty if nothing there can be walked.
std::vector<unsigned char> build_tile(const Mesh& mesh, const Agent& agent, const Tile& tile);

struct TiledNavMesh {
  std::vector<std::vector<unsigned char>> tile_data;
  std::unique_ptr<dtNavMesh> detour;
};

// Only tiles with floor are built, so time and memory follow the floor's area and not the mesh's bounds.
TiledNavMesh build_tiles(const Mesh& mesh, const Agent& agent, const Progress& progress);

inline const float* floats(const Vec3& v) { return &v.x; }
inline float* floats(Vec3& v) { return &v.x; }
inline Vec3 vec3_at(const float* xyz) { return {xyz[0], xyz[1], xyz[2]}; }

}  // namespace groundwork::walking
