#pragma once

#include "groundwork/mesh/io.h"

namespace groundwork {

struct ObjGroup {
  std::string name, comment;  // of one line each
  Mesh mesh;
};

// An OBJ with an `o` group for each, and with the header that write_mesh gives.
std::string obj_of_groups(const std::vector<ObjGroup>& groups, const Frame& frame, Origin origin = {});

}  // namespace groundwork
