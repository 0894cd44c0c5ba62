#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "groundwork/mesh/io.h"

namespace groundwork::mesh_io {

// Our header is the same lines of text in every format: comments in PLY and OBJ, asset.extras.groundwork in a .glb.
using HeaderLines = std::vector<std::string>;

struct Header {
  std::optional<Frame> frame;
  Transform from_scan;
  std::optional<CacheStamp> stamp;
  std::string hash;
  std::optional<Spawn> spawn = {};
  Origin spawn_origin = {};  // which its position is relative to
};

// The hash is a placeholder, for seal() to fill.
HeaderLines lines_of(const Header& header);

// Empty if the lines are not ours. Throws kBadInput if they are damaged, or of a later version.
std::optional<Header> parse_header(const HeaderLines& lines, const std::filesystem::path& file);

// Puts the hash of a whole file into its header.
void seal(std::string& bytes);
bool is_sealed_with(std::string_view bytes, const std::string& hash);

}  // namespace groundwork::mesh_io
