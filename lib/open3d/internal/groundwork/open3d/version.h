#pragma once

#include "groundwork/open3d/load.h"

namespace groundwork {

struct Open3dVersion {
  static constexpr const char* kSymbol = "groundwork_open3d_version";
  int major, minor;
};

}  // namespace groundwork
