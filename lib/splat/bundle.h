#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "groundwork/containers/json.h"
#include "groundwork/core/files.h"

namespace groundwork::splat_io {

// The bytes of one file of a scene, mapped or unpacked.
struct Member {
  std::string_view bytes;
  std::shared_ptr<const void> owner;
  std::filesystem::path path;  // for messages; inside an archive, the archive's path and then the name
};

// The file that a description names, relative to itself. Refuses an absolute name.
std::filesystem::path path_named_by(const JsonValue& name);
// As the earlier LCC2 names one: from a root that is its own folder, and perhaps without ".sog".
std::filesystem::path rooted_sog_named_by(const JsonValue& name);

Member map_file(const std::filesystem::path& path);
// Finds `name` at the archive's root, or else in its one top folder. Safe to call from several threads at once.
Member unzip_member(const InputFile& archive, const std::string& name);

}  // namespace groundwork::splat_io
