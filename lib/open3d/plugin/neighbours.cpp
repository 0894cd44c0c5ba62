#include "groundwork/open3d/neighbours.h"

#include <open3d/geometry/KDTreeFlann.h>
#include <open3d/geometry/PointCloud.h>

#include <Eigen/Eigenvalues>

#include "plugin/serial.h"

namespace groundwork {
namespace {

using open3d::geometry::KDTreeFlann;
using open3d::geometry::PointCloud;

Eigen::Vector3d doubled(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 single(const Eigen::Vector3d& v) {
  return {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
}

PointCloud cloud_of(std::span<const Vec3> points, std::size_t stride) {
  PointCloud cloud;
  cloud.points_.reserve(points.size() / stride + 1);
  for (std::size_t i = 0; i < points.size(); i += stride) cloud.points_.push_back(doubled(points[i]));
  return cloud;
}

Open3dNeighbours::Search index(std::span<const Vec3> points, std::size_t stride) {
  const auto cloud = std::make_shared<const PointCloud>(cloud_of(points, stride));
  const auto tree = std::make_shared<const KDTreeFlann>(*cloud);
  return [cloud, tree](Vec3 place, int count) {
    const Eigen::Vector3d from = doubled(place);
    std::vector<int> indices;
    std::vector<double> squared_distances;
    tree->SearchKNN(from, count, indices, squared_distances);
    // About the place, since Open3D sums squares of coordinates, and would lose the digits of far ones.
    PointCloud near;
    near.points_.reserve(indices.size());
    for (std::size_t i = squared_distances.front() == 0; i < indices.size(); ++i)
      near.points_.emplace_back(cloud->points_[indices[i]] - from);
    const auto [mean, covariance] = near.ComputeMeanAndCovariance();
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
    solver.computeDirect(covariance);
    return Neighbourhood{single(from + mean), single(solver.eigenvalues().reverse().cwiseMax(0).cwiseSqrt()),
                         single(solver.eigenvectors().col(2)), single(solver.eigenvectors().col(0)),
                         static_cast<float>(std::sqrt(squared_distances.back()))};
  };
}

std::vector<std::size_t> without_outliers(std::span<const Vec3> points, int count, float radius) {
  const SerialOpen3d serial;
  return std::get<1>(cloud_of(points, 1).RemoveRadiusOutliers(count, radius));
}

}  // namespace
}  // namespace groundwork

extern "C" const groundwork::Open3dNeighbours groundwork_open3d_neighbours = {groundwork::index,
                                                                              groundwork::without_outliers};
