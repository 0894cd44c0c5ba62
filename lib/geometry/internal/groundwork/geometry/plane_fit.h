// All inline, so that only the modules that include it need Eigen.
#pragma once

#include <Eigen/Eigenvalues>

#include "groundwork/geometry/plane.h"

namespace groundwork {

struct FittedPlane : Plane {
  Vec3 variances;  // along the principal axes, largest first: z is across the plane
  Vec3 longest;    // the first of those axes
};

// Weighted sums over points, from which their least-squares plane follows.
class PlaneFit {
 public:
  void add(Vec3 point, double weight = 1) {
    if (weight_ == 0) origin_ = point;
    const Vec3 offset = point - origin_;
    weight_ += weight;
    for (int i = 0; i < 3; ++i) {
      sums_[i] += weight * offset[i];
      for (int j = 0; j <= i; ++j) products_[i][j] += weight * offset[i] * offset[j];
    }
  }

  // Through the points' centre. Needs some weight.
  FittedPlane plane() const {
    const Eigen::Vector3d mean = Eigen::Vector3d(sums_[0], sums_[1], sums_[2]) / weight_;
    Eigen::Matrix3d covariance;
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j <= i; ++j) covariance(i, j) = covariance(j, i) = products_[i][j] / weight_ - mean[i] * mean[j];
    }
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
    solver.computeDirect(covariance);
    const auto single = [](const Eigen::Vector3d& v) {
      return Vec3{static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
    };
    return {{origin_ + single(mean), single(solver.eigenvectors().col(0))},
            max(single(solver.eigenvalues().reverse()), {}),
            single(solver.eigenvectors().col(2))};
  }

  // The same, with its normal on the side of `way`.
  FittedPlane plane_facing(Vec3 way) const {
    FittedPlane fitted = plane();
    if (dot(fitted.normal, way) < 0) fitted.normal = -fitted.normal;
    return fitted;
  }

 private:
  double weight_ = 0;
  Vec3 origin_;  // the first point, so that far coordinates lose no digits
  std::array<double, 3> sums_{};
  std::array<std::array<double, 3>, 3> products_{};
};

}  // namespace groundwork
