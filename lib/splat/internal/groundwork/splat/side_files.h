// What travels with a scan and tells its up, its unit or where the scanner went. All is in its stored coordinates.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "groundwork/geometry/vectors.h"

namespace groundwork {

struct SideFacts {
  std::string source;  // "spz_extension", "marble", "xgrids", "cameras" or "map_coordinates"
  std::optional<Vec3> up = {};
  std::optional<double> metres_per_unit = {};
  std::vector<Vec3> viewpoints = {};
  std::vector<std::filesystem::path> files = {};  // besides the scan's own
  bool is_up_exact = false;                       // and no hint, whose tilt the scene would correct
};

// What a scan states in itself, and then what its maker left beside it. Throws kBadInput for a damaged file of theirs;
// another file of the same name is passed over.
std::vector<SideFacts> find_side_facts(const std::filesystem::path& scan);

// All that find_side_facts looks for, and that read_cameras may look for beside `cameras`, if that is given.
std::vector<std::filesystem::path> side_file_names(const std::filesystem::path& scan,
                                                   const std::filesystem::path& cameras);

// Reads the 3DGS trainer's cameras.json, COLMAP's images.txt or images.bin, Nerfstudio's transforms.json or XGRIDS's
// poses.json, told apart by content. Nerfstudio's are moved by a dataparser_transforms.json, if one lies beside `scan`
// or beside them. Throws kBadInput.
SideFacts read_cameras(const std::filesystem::path& file, const std::filesystem::path& scan);

}  // namespace groundwork
