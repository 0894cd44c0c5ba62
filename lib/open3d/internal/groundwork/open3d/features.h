#pragma once

#include <cstddef>

#include "groundwork/geometry/vectors.h"
#include "groundwork/open3d/load.h"

namespace groundwork {

struct Open3dFeatures {
  static constexpr const char* kSymbol = "groundwork_open3d_features";
  static constexpr int kFpfhBins = 33;

  // Fast point feature histograms: kFpfhBins values for each point, which sum to 600 unless it has no neighbours.
  void (*fpfh)(const Vec3* positions, const Vec3* normals, std::size_t count, float radius, float* histograms);
};

}  // namespace groundwork
