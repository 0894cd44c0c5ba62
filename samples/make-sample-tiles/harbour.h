#pragma once

#include <filesystem>

namespace groundwork::samples {

// Writes the .vox tiles of a harbour town, and their tileset.json.
void write_harbour(const std::filesystem::path& folder);

}  // namespace groundwork::samples
