#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "groundwork/image/image.h"
#include "groundwork/mesh/engine.h"
#include "groundwork/tiles/world.h"

namespace groundwork::tiles {

enum class CollisionSource {
  kAuto,    // a piece's own collision nodes if it has any, and else what is drawn
  kDrawn,   // the triangles that are drawn
  kShapes,  // a few boxes for each piece
};

struct ExportSettings {
  bool instancing = false;  // a .glb gets EXT_mesh_gpu_instancing
  // A .glb also gets its collision, under the names that this engine looks for.
  std::optional<Engine> engine;
  CollisionSource collision = CollisionSource::kAuto;
};

struct Exported {
  std::size_t draw_calls = 0;  // of a .glb: the primitives of all its drawn nodes
};

// Throws kUsage if write_world could not write a world of that size there, so that no time is spent on making one.
// Returns the files that it would write.
std::vector<std::filesystem::path> check_output(const std::filesystem::path& path, const TileSet& set, Int3 size);

// By the extension, in any case:
//   .json  as write_world_json
//   .png   the tiles at their own size; isometric in 3D; meshes with their textures, from above
//   .vox   with a scene of several models past 256 a side
//   .tmj   a Tiled map of a 2D world; unless the set came from Tiled, with a <name>.tiles.png beside it
//   .glb   Y-up metres, with each mesh, material and texture once, and a node for each cell
//   .tscn  a Godot scene with a GridMap, and its textures beside it
// Throws kUsage and kResource.
void write_world(const std::filesystem::path& path, const TileSet& set, const World& world);
Exported export_world(const std::filesystem::path& path, const TileSet& set, const World& world,
                      const ExportSettings& settings);

// The visible colours, the commonest first. A .vox keeps 255 of them exactly.
std::vector<Colour> colours_of(const TileSet& set, const World& world);

// The tiles' meshes, and the merged faces of the voxels of those that have none. It is in Z-up metres, where a cell
// spans TileSet::cell_size_m, and lines up with the .glb. A chunk lies at its place in the endless world.
// Throws kResource past 100 million triangles.
Mesh collision_mesh(const TileSet& set, const World& world);
Mesh export_collision(const TileSet& set, const World& world, const ExportSettings& settings);

// Whether any piece of the set has nodes that are named as collision, such as UCX_wall_00 or wall-colonly.
bool has_collision_nodes(const TileSet& set);

}  // namespace groundwork::tiles
