#pragma once

#include <filesystem>
#include <vector>

#include "groundwork/image/image.h"
#include "groundwork/tiles/world.h"

namespace groundwork::tiles {

// Throws kUsage if write_world could not write a world of that size there, so that no time is spent on making one.
// Returns the files that it would write.
std::vector<std::filesystem::path> check_output(const std::filesystem::path& path, const TileSet& set, Int3 size);

// By the extension, in any case:
//   .json  as write_world_json
//   .png   the tiles at their own size; isometric in 3D
//   .vox   with a scene of several models past 256 a side
//   .tmj   a Tiled map of a 2D world; unless the set came from Tiled, with a <name>.tiles.png beside it
//   .glb   Y-up metres, with each mesh once and a node for each cell
// Throws kUsage and kResource.
void write_world(const std::filesystem::path& path, const TileSet& set, const World& world);

// The visible colours, the commonest first. A .vox keeps 255 of them exactly.
std::vector<Colour> colours_of(const TileSet& set, const World& world);

// The tiles' meshes, and the merged faces of the voxels of those that have none. It is in Z-up metres, where a cell
// spans TileSet::cell_size_m, and lines up with the .glb. A chunk lies at its place in the endless world.
// Throws kResource past 100 million triangles.
Mesh collision_mesh(const TileSet& set, const World& world);

}  // namespace groundwork::tiles
