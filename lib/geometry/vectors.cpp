#include "groundwork/geometry/vectors.h"

namespace groundwork {
namespace {

double cofactor(const Transform& t, int row, int column) {
  const int r1 = (row + 1) % 3, r2 = (row + 2) % 3, c1 = (column + 1) % 3, c2 = (column + 2) % 3;
  return t.rows[r1][c1] * t.rows[r2][c2] - t.rows[r1][c2] * t.rows[r2][c1];
}

}  // namespace

Quat quat_from_axes(const std::array<Vec3, 3>& axes) {
  const auto& [a, b, c] = axes;
  // Each candidate is the quaternion times four times one of its components; the largest is the most exact.
  const std::array<Quat, 4> candidates{{{1 + a.x + b.y + c.z, b.z - c.y, c.x - a.z, a.y - b.x},
                                        {b.z - c.y, 1 + a.x - b.y - c.z, a.y + b.x, c.x + a.z},
                                        {c.x - a.z, a.y + b.x, 1 - a.x + b.y - c.z, b.z + c.y},
                                        {a.y - b.x, c.x + a.z, b.z + c.y, 1 - a.x - b.y + c.z}}};
  const std::array<float, 4> sizes{candidates[0].w, candidates[1].x, candidates[2].y, candidates[3].z};
  const Quat q = candidates[std::max_element(sizes.begin(), sizes.end()) - sizes.begin()];
  const float size = std::sqrt(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z);
  return {q.w / size, q.x / size, q.y / size, q.z / size};
}

double Transform::determinant() const {
  return rows[0][0] * cofactor(*this, 0, 0) + rows[0][1] * cofactor(*this, 0, 1) + rows[0][2] * cofactor(*this, 0, 2);
}

Transform Transform::inverse() const {
  const double volume = determinant();
  Transform result;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      result.rows[i][j] = cofactor(*this, j, i) / volume;
      result.rows[i][3] -= result.rows[i][j] * rows[j][3];
    }
  }
  return result;
}

Transform operator*(const Transform& a, const Transform& b) {
  Transform result;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 4; ++j) {
      result.rows[i][j] = a.rows[i][0] * b.rows[0][j] + a.rows[i][1] * b.rows[1][j] + a.rows[i][2] * b.rows[2][j];
    }
    result.rows[i][3] += a.rows[i][3];
  }
  return result;
}

Transform make_transform(Vec3 translation, Quat rotation, Vec3 scale) {
  const auto axes = rotated_axes(rotation);
  Transform result;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) result.rows[i][j] = static_cast<double>(axes[j][i]) * scale[j];
    result.rows[i][3] = translation[i];
  }
  return result;
}

}  // namespace groundwork
