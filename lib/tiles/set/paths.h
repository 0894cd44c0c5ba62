#pragma once

#include <filesystem>
#include <string>

namespace groundwork::tiles {

// How the file `holder` refers to `file`. Links are followed, since ".." leaves a linked folder by its real parent.
inline std::string path_from(const std::filesystem::path& holder, const std::filesystem::path& file) {
  const auto folder_of = [](const std::filesystem::path& path) {
    return weakly_canonical(absolute(path).parent_path());
  };
  return (folder_of(file) / file.filename()).lexically_relative(folder_of(holder)).generic_string();
}

}  // namespace groundwork::tiles
