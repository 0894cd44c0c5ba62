#include "groundwork/core/collision_path.h"

#include "groundwork/core/text.h"

namespace groundwork {
namespace fs = std::filesystem;

fs::path collision_path_for(const fs::path& input) {
  const std::string suffix = ".collision.ply", name = to_lower(input.filename().string());
  std::error_code ignored;
  const bool is_folder = fs::is_directory(input, ignored);
  if (!is_folder && name != "meta.json" && name != "lod-meta.json") return fs::path(input).replace_extension(suffix);

  fs::path folder = (is_folder ? input : input.parent_path()) / "";
  while (!folder.has_filename() && folder.has_relative_path()) folder = folder.parent_path();
  // "." and ".." don't tell the folder's name.
  if (folder.empty() || folder.filename() == "." || folder.filename() == "..") {
    folder = fs::weakly_canonical(fs::absolute(folder / "."), ignored);
  }
  return folder += suffix;
}

}  // namespace groundwork
