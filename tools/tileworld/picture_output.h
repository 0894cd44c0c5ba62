#pragma once

#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/text.h"
#include "groundwork/tiles/tileset.h"

namespace groundwork::cli {

// Throws kUsage unless `path` is a .png, and none of the set's own.
inline void check_picture_output(const std::filesystem::path& path, const tiles::TileSet& set) {
  if (to_lower(path.extension().string()) != ".png") throw Error(ErrorKind::kUsage, "the picture must be a .png", path);
  refuse_to_overwrite(path, set.files);
}

}  // namespace groundwork::cli
