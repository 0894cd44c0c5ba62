#pragma once

#include "common/console.h"
#include "groundwork/chunks/source.h"

namespace groundwork::cli {

inline constexpr const char* kInputHelp =
    "An .lci, a mesh (PLY, OBJ, glTF), a scene folder, an .lcc, an .lcc2 or splats";

// find_collision, with its notes logged. Throws kBadInput if there is none.
CollisionSource locate(const std::filesystem::path& path, Console& console);

// Also says so if a mesh had to be turned or scaled.
LciFile open_chunks(const CollisionSource& source, Console& console);

// The source's files, and the one that the user named.
std::vector<std::filesystem::path> files_of(const CollisionSource& source, const std::filesystem::path& named);

}  // namespace groundwork::cli
