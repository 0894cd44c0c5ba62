// What tiles and worlds look like, for all the writers.
#pragma once

#include "groundwork/image/image.h"
#include "groundwork/tiles/world.h"

namespace groundwork::tiles {

struct Looks {
  std::vector<Raster> of_tile;
  Int3 size{}, pitch{};

  // In voxels.
  Int3 extent(Int3 cells) const;
  // The part of the world's voxels, which may reach outside it.
  Raster voxels_of(const World& world, const Region& region) const;
};

// A set without images or voxels gets stand-ins: its meshes as voxels, or else a colour for each tile.
Looks looks_of(const TileSet& set);

// Whether pictures show its meshes, for want of images or voxels.
bool is_drawn_by_meshes(const TileSet& set);

// Voxels and meshes have y running north, so 2D looks and worlds are flipped for them. 3D ones stay as they are.
Looks upright_looks(const TileSet& set);
World upright_world(const TileSet& set, World world);

// From a tile's mesh to Z-up metres, for the cell of an upright world that holds its first part.
Transform placement(const TileSet& set, const World& world, Int3 cell);
// The low corner of a cell of an upright world.
Vec3 corner_of(const TileSet& set, const World& world, Int3 cell);
// Whether an upright world shows the tile's mesh from this cell: the lowest of its box.
bool starts_mesh(const TileSet& set, TileId tile);

// A rectangle of voxel faces; its corners run anticlockwise seen from outside.
struct Quad {
  std::array<Int3, 4> corners;
  Colour colour;
};

// Merges the faces of the voxels in `region` that no other voxel of the raster hides. Equal colours merge.
std::vector<Quad> merged_faces(const Raster& raster, const Region& region);

// Seen from -x, -y and above, on nothing. A voxel is `2 * half_width` pixels wide; `half_width` must be even.
Image draw_isometric(const Looks& looks, const World& world, int half_width);
// A half width that suits a picture of that many voxels, and the picture's width and height with it.
int isometric_scale(Int3 extent, int wanted_width);
std::array<std::int64_t, 2> isometric_size(Int3 extent, int half_width);

}  // namespace groundwork::tiles
