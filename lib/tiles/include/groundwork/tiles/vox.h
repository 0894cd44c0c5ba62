#pragma once

#include <filesystem>
#include <functional>

#include "groundwork/tiles/grid.h"

namespace groundwork::tiles {

// A MagicaVoxel file, as the box around its placed models; without a scene, its first model. Throws kBadInput.
Raster read_vox(const std::filesystem::path& path);

// Writes a volume of any size, as models of at most 256 a side, which it asks `voxels_of` for one by one. `colours`
// are all that occur, the commonest first: any past the format's 255 become the nearest of those. Throws kResource.
void write_vox(const std::filesystem::path& path, Int3 size, const std::vector<Colour>& colours,
               const std::function<Raster(const Region&)>& voxels_of);

}  // namespace groundwork::tiles
