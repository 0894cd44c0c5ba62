#pragma once

#include <filesystem>

namespace groundwork {

// Where a scene's collision lives: `<Name>.collision.ply` beside the file, or beside the folder of a folder scene
// (also when the input names its meta.json or lod-meta.json).
std::filesystem::path collision_path_for(const std::filesystem::path& input);

}  // namespace groundwork
