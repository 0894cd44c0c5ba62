#include "pose.h"

#include <Eigen/Dense>
#include <numbers>

namespace groundwork::align {
namespace {

Eigen::Vector3d doubles(Vec3 v) { return {v.x, v.y, v.z}; }

Transform pose_taking(const Eigen::Vector3d& from, const Eigen::Vector3d& to, const Eigen::Matrix3d& linear) {
  const Eigen::Vector3d shift = to - linear * from;
  Transform pose;
  for (int i = 0; i < 3; ++i) pose.rows[i] = {linear(i, 0), linear(i, 1), linear(i, 2), shift[i]};
  return pose;
}

template <typename Products>
auto principal_changes(const Products& products, bool finds_scale) {
  Eigen::Matrix<double, 8, 8> matrix = Eigen::Map<const Eigen::Matrix<double, 8, 8>>(products[0].data());
  if (!finds_scale) matrix(6, 6) = matrix.trace();
  if (matrix(7, 7) == 0) matrix(7, 7) = matrix.trace();
  return Eigen::SelfAdjointEigenSolver<Eigen::Matrix<double, 8, 8>>(matrix);
}

}  // namespace

double turn_degrees(const Transform& pose) {
  const auto& r = pose.rows;
  const double sine = std::hypot(r[2][1] - r[1][2], r[0][2] - r[2][0], r[1][0] - r[0][1]);
  return std::atan2(sine, r[0][0] + r[1][1] + r[2][2] - pose.scale()) * 180 / std::numbers::pi;
}

std::optional<Transform> pose_through(std::span<const PointPair> pairs, bool finds_scale) {
  constexpr double kThinnestSpread = 1e-4;  // across a line, as a share of the variance along it
  if (pairs.size() < 3) return std::nullopt;
  Eigen::Vector3d from = Eigen::Vector3d::Zero(), to = from;
  for (const PointPair& pair : pairs) {
    from += doubles(pair.moving) / static_cast<double>(pairs.size());
    to += doubles(pair.fixed) / static_cast<double>(pairs.size());
  }
  Eigen::Matrix3d covariance = Eigen::Matrix3d::Zero();
  double spread = 0;
  for (const PointPair& pair : pairs) {
    covariance += (doubles(pair.fixed) - to) * (doubles(pair.moving) - from).transpose();
    spread += (doubles(pair.moving) - from).squaredNorm();
  }
  const Eigen::JacobiSVD<Eigen::Matrix3d> svd(covariance, Eigen::ComputeFullU | Eigen::ComputeFullV);
  if (svd.info() != Eigen::Success || !(svd.singularValues()[1] > kThinnestSpread * svd.singularValues()[0]))
    return std::nullopt;
  const Eigen::Vector3d signs(1, 1, svd.matrixU().determinant() * svd.matrixV().determinant() < 0 ? -1 : 1);
  const double scale = finds_scale ? svd.singularValues().dot(signs) / spread : 1;
  return pose_taking(from, to, scale * svd.matrixU() * signs.asDiagonal() * svd.matrixV().transpose());
}

float distance_between(const Transform& a, const Transform& b, std::span<const Vec3> points) {
  double sum = 0, count = 0;
  for (std::size_t i = 0; i < points.size(); i += points.size() / 200 + 1, ++count)
    sum += (doubles(a.point(points[i])) - doubles(b.point(points[i]))).squaredNorm();
  return static_cast<float>(std::sqrt(sum / std::max(count, 1.0)));
}

void PoseStep::add(Vec3 point, Vec3 direction, float gap, float weight, float facing) {
  const Vec3 arm = (point - centre_) / radius_, turn = cross(arm, direction);
  const Change row{
      direction.x, direction.y, direction.z, turn.x, turn.y, turn.z, finds_scale_ ? dot(arm, direction) : 0, -facing};
  for (int i = 0; i < kUnknowns; ++i) {
    for (int j = 0; j < kUnknowns; ++j) products_[i][j] += weight * row[i] * row[j];
    pulls_[i] += weight * row[i] * gap;
  }
}

Transform PoseStep::pose_of(const Change& change) const {
  const Eigen::Vector3d turn = Eigen::Vector3d(change[3], change[4], change[5]) / radius_;
  const double scale = finds_scale_ ? std::exp(std::clamp(change[6] / radius_, -0.2, 0.2)) : 1;
  return pose_taking(doubles(centre_), doubles(centre_) + Eigen::Vector3d(change[0], change[1], change[2]),
                     scale * Eigen::AngleAxisd(turn.norm(), turn.normalized()).toRotationMatrix());
}

PoseStep::Solution PoseStep::solved(double gain) const {
  constexpr double kDamping = 1e-4;
  const auto solver = principal_changes(products_, finds_scale_);
  const double firmest = solver.eigenvalues()[kUnknowns - 1];
  if (!std::isnormal(firmest)) return {};
  Change change{};
  for (int k = 0; k < kUnknowns; ++k) {
    const auto axis = solver.eigenvectors().col(k);
    double pull = 0;
    for (int i = 0; i < kUnknowns; ++i) pull += axis[i] * pulls_[i];
    for (int i = 0; i < kUnknowns; ++i)
      change[i] += gain * axis[i] * pull / (solver.eigenvalues()[k] + kDamping * firmest);
  }
  return {pose_of(change), static_cast<float>(change[7])};
}

Transform PoseStep::loosest(double distance) const {
  const auto solver = principal_changes(products_, finds_scale_);
  Change change;
  for (int i = 0; i < kUnknowns; ++i) change[i] = distance * solver.eigenvectors()(i, 0);
  return pose_of(change);
}

}  // namespace groundwork::align
