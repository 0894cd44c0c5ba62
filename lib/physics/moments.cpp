#include "moments.h"
#include "groundwork/mesh/vec3d.h"

#include <numbers>

namespace groundwork::physics {
namespace {

constexpr std::array<Vec3, 3> kAxes = rotated_axes({});

double ball_volume(double radius) { return 4 * std::numbers::pi / 3 * radius * radius * radius; }

Moments moments(const BoxShape& box) {
  const double volume = double{box.size.x} * box.size.y * box.size.z;
  const auto axes = rotated_axes(box.rotation);
  Moments result;
  result.add_point(box.centre, volume);
  for (int axis = 0; axis < 3; ++axis) result.add_spread(axes[axis], volume * box.size[axis] * box.size[axis] / 12);
  return result;
}

Moments moments(const CapsuleShape& capsule) {
  const double r = capsule.radius, h = length(capsule.to - capsule.from);
  const double tube = std::numbers::pi * r * r * h, caps = ball_volume(r);
  const double across = tube * r * r / 4 + caps * r * r / 5;
  const double along = tube * h * h / 12 + caps * (r * r / 5 + h * h / 4 + 3 * h * r / 8);
  Moments result;
  result.add_point(capsule.from / 2 + capsule.to / 2, tube + caps);
  for (const Vec3 axis : kAxes) result.add_spread(axis, across);
  result.add_spread(normalized(capsule.to - capsule.from), along - across);
  return result;
}

Moments moments(const SphereShape& sphere) {
  return moments(CapsuleShape{sphere.centre, sphere.centre, sphere.radius});
}

// The sum of the tetrahedra between each triangle and one vertex.
Moments moments(const Mesh& mesh) {
  const Vec3 apex = mesh.vertices.front();
  Moments sum;
  for (const Triangle& triangle : mesh.triangles) {
    const std::array<Vec3, 4> corners{apex, mesh.vertices[triangle[0]], mesh.vertices[triangle[1]],
                                      mesh.vertices[triangle[2]]};
    Transform edges;
    for (int entry = 0; entry < 9; ++entry) {
      edges.rows[entry / 3][entry % 3] = double{corners[1 + entry / 3][entry % 3]} - apex[entry % 3];
    }
    // These five points have the moments of the tetrahedron.
    const double volume = edges.determinant() / 6;
    for (const Vec3 corner : corners) sum.add_point(corner, volume / 20);
    sum.add_point((corners[0] + corners[1] + corners[2] + corners[3]) / 4, volume * 4 / 5);
  }
  Moments outward;
  outward.add(sum, sum.volume < 0 ? -1 : 1);
  return outward;
}

Moments moments(const HullShape& hull) { return moments(hull.mesh); }
Moments moments(const MeshShape& shape) { return moments(shape.mesh); }

}  // namespace

void Moments::add(const Moments& other, double weight) {
  volume += weight * other.volume;
  for (int i = 0; i < 3; ++i) {
    first[i] += weight * other.first[i];
    for (int j = 0; j < 3; ++j) second[i][j] += weight * other.second[i][j];
  }
}

void Moments::add_point(Vec3 point, double amount) {
  volume += amount;
  for (int i = 0; i < 3; ++i) first[i] += amount * point[i];
  add_spread(point, amount);
}

void Moments::add_spread(Vec3 direction, double amount) {
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) second[i][j] += amount * (double{direction[i]} * direction[j]);
  }
}

Vec3 Moments::centre() const { return Vec3d(first[0] / volume, first[1] / volume, first[2] / volume).rounded(); }

Matrix3 Moments::spread() const {
  Matrix3 result = second;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) result[i][j] -= first[i] * first[j] / volume;
  }
  return result;
}

Moments moments_of(const ShapeGeometry& geometry) {
  return std::visit([](const auto& shape) { return moments(shape); }, geometry);
}

// Jacobi's method. Each turn is the smaller of the two that would do, so the axes keep their order.
EigenSystem eigen_system(Matrix3 symmetric) {
  Matrix3& m = symmetric;
  std::array<Vec3, 3> axes = kAxes;
  for (int turn = 0; turn < 48; ++turn) {
    const int p = turn % 3, q = (p + 1) % 3;
    if (std::abs(m[p][q]) <= 1e-6 * std::sqrt(std::abs(m[p][p] * m[q][q]))) continue;
    const double angle = std::atan(2 * m[p][q] / (m[p][p] - m[q][q])) / 2, c = std::cos(angle), s = std::sin(angle);
    const auto mix = [c, s](auto& a, auto& b) {
      const double old_a = a;
      a = c * old_a + s * b;
      b = c * b - s * old_a;
    };
    for (int k = 0; k < 3; ++k) mix(m[p][k], m[q][k]);
    for (int k = 0; k < 3; ++k) mix(m[k][p], m[k][q]);
    for (int k = 0; k < 3; ++k) mix(axes[p][k], axes[q][k]);
  }
  return {{m[0][0], m[1][1], m[2][2]}, axes};
}

}  // namespace groundwork::physics
