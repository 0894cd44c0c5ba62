#include "groundwork/open3d/features.h"

#include <open3d/geometry/PointCloud.h>
#include <open3d/pipelines/registration/Feature.h>

#include "plugin/serial.h"

namespace groundwork {
namespace {

void fpfh(const Vec3* positions, const Vec3* normals, std::size_t count, float radius, float* histograms) {
  if (count == 0) return;
  const SerialOpen3d serial;
  open3d::geometry::PointCloud cloud;
  for (std::size_t i = 0; i < count; ++i) {
    cloud.points_.emplace_back(positions[i].x, positions[i].y, positions[i].z);
    cloud.normals_.emplace_back(normals[i].x, normals[i].y, normals[i].z);
  }
  const auto feature =
      open3d::pipelines::registration::ComputeFPFHFeature(cloud, open3d::geometry::KDTreeSearchParamRadius(radius));
  std::copy_n(feature->data_.data(), count * Open3dFeatures::kFpfhBins, histograms);
}

}  // namespace
}  // namespace groundwork

extern "C" const groundwork::Open3dFeatures groundwork_open3d_features = {groundwork::fpfh};
