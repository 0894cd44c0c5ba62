#pragma once

#include <filesystem>
#include <set>

#include "groundwork/core/text.h"

namespace groundwork {

// In lower case, with its dot.
inline std::string extension_of(const std::filesystem::path& path) { return to_lower(path.extension().string()); }
inline bool is_hidden(const std::filesystem::path& path) { return path.filename().string().starts_with('.'); }

// False, and no error, for what can't be looked at.
inline bool is_folder(const std::filesystem::path& path) {
  std::error_code ignored;
  return is_directory(path, ignored);
}
inline bool is_present(const std::filesystem::path& path) {
  std::error_code ignored;
  return exists(path, ignored);
}

// All that could be listed before any `failure`.
inline std::set<std::filesystem::path> entries_of(const std::filesystem::path& folder, std::error_code& failure) {
  std::set<std::filesystem::path> entries;
  for (std::filesystem::directory_iterator entry(folder, failure), end; !failure && entry != end;
       entry.increment(failure))
    entries.insert(entry->path());
  return entries;
}

}  // namespace groundwork
