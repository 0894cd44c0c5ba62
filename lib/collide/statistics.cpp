#include "statistics.h"

#include <Eigen/Eigenvalues>

namespace groundwork::collide {

float quantile(std::vector<float> values, float share) {
  if (values.empty()) return 0;
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(double{share} * (values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

float weighted_quantile(std::vector<Weighted> values, float share) {
  std::sort(values.begin(), values.end(), [](Weighted a, Weighted b) { return a.value < b.value; });
  double left = 0;
  for (const Weighted& entry : values) left += entry.weight * double{share};
  for (const Weighted& entry : values) {
    if ((left -= entry.weight) <= 0) return entry.value;
  }
  return values.empty() ? 0 : values.back().value;
}

void Moments::add(Vec3 point, double weight) {
  if (weight_ == 0) origin_ = point;
  const Vec3 offset = point - origin_;
  weight_ += weight;
  for (int axis = 0; axis < 3; ++axis) sums_[axis] += weight * offset[axis];
  add_spread(offset, weight);
}

void Moments::add_spread(Vec3 axis_times_sigma, double weight) {
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j <= i; ++j) products_[i][j] += weight * axis_times_sigma[i] * axis_times_sigma[j];
  }
}

Moments::Plane Moments::plane() const {
  const Eigen::Vector3d mean = Eigen::Vector3d(sums_[0], sums_[1], sums_[2]) / weight_;
  Eigen::Matrix3d covariance;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j <= i; ++j) covariance(i, j) = covariance(j, i) = products_[i][j] / weight_ - mean[i] * mean[j];
  }
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
  solver.computeDirect(covariance);
  const auto to_vec3 = [](const Eigen::Vector3d& v) {
    return Vec3{static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
  };
  return {origin_ + to_vec3(mean), to_vec3(solver.eigenvectors().col(0)),
          max(to_vec3(solver.eigenvalues().reverse()), {})};
}

}  // namespace groundwork::collide
