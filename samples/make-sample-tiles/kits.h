#pragma once

#include <filesystem>

namespace groundwork::samples {

// Grounds of 8 m with roads and houses, and their props. The texture lies beside them.
void write_village(const std::filesystem::path& folder);
// Separate floors and walls of 4 m, and their props. Each holds the texture.
void write_keep(const std::filesystem::path& folder);

}  // namespace groundwork::samples
