#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "groundwork/tiles/tileset.h"

namespace groundwork::tiles {

struct ImportSettings {
  std::string subset;               // a subset of a WaveFunctionCollapse file, or a Wang set of a Tiled one
  std::optional<Vec3> cell_size_m;  // with z as the height; a kit of .glb pieces needs it
  // For folders, whose files don't say.
  bool rotate = true;
  bool mirror = false;
};

// Reads WaveFunctionCollapse XML, a Tiled .tsx, or a folder of .vox, .glb or .png files, and writes a tile set that
// refers to the source's files by paths from `output`. Nothing is written unless it reads back as the returned set.
// Throws kBadInput, kUsage and kResource.
TileSet import_tileset(const std::filesystem::path& source, const std::filesystem::path& output,
                       const ImportSettings& settings = {});

}  // namespace groundwork::tiles
