#pragma once

#include <algorithm>
#include <filesystem>
#include <string>

#include "groundwork/containers/json.h"
#include "groundwork/core/error.h"
#include "groundwork/core/paths.h"

namespace groundwork::tiles {

// How the file `holder` refers to `file`. Links are followed, since ".." leaves a linked folder by its real parent.
inline std::string path_from(const std::filesystem::path& holder, const std::filesystem::path& file) {
  const auto folder_of = [](const std::filesystem::path& path) {
    std::error_code failure;
    const std::filesystem::path whole = absolute(path, failure).parent_path(), real = weakly_canonical(whole, failure);
    return failure ? whole : real;
  };
  return (folder_of(file) / file.filename()).lexically_relative(folder_of(holder)).generic_string();
}

// The file that a JSON string names, from its document's folder.
inline std::filesystem::path path_in(const JsonValue& json) {
  std::string text = json.string();
  const std::filesystem::path folder = json.file().parent_path();
  if (!is_present(folder / text)) std::replace(text.begin(), text.end(), '\\', '/');
  return folder / text;
}

// Reports a fault that `read` finds as one of the place in a document that led to it.
template <typename Read>
auto blaming(const JsonValue& json, const Read& read) {
  try {
    return read();
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::kResource) throw;
    json.fail(error.what());
  }
}

}  // namespace groundwork::tiles
