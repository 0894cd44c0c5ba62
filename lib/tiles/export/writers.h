#pragma once

#include "groundwork/core/frame.h"
#include "groundwork/tiles/export.h"

namespace groundwork::tiles {

// The same map between Y-up coordinates, which glTF and Godot have.
inline Transform in_y_up(const Transform& transform) {
  return to_y_up_metres({}) * transform * to_y_up_metres({}).inverse();
}

Exported write_glb(const std::filesystem::path& path, const TileSet& set, const World& world,
                   const ExportSettings& settings);

void write_grid_map(const std::filesystem::path& path, const TileSet& set, const World& world,
                    const ExportSettings& settings);
// Those that a scene of this set refers to.
std::vector<std::filesystem::path> textures_beside(const std::filesystem::path& scene, const TileSet& set);

void write_tmj(const std::filesystem::path& path, const TileSet& set, const World& world);
// Empty if the map refers to the set's own Tiled files.
std::filesystem::path atlas_beside(const std::filesystem::path& map, const TileSet& set);

}  // namespace groundwork::tiles
