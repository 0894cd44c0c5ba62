// Vectors, rotations, boxes and affine maps.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace groundwork {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

struct Vec3 {
  float x = 0, y = 0, z = 0;

  constexpr float operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr float& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
constexpr Vec3 operator*(float s, Vec3 a) { return a * s; }
constexpr Vec3 operator/(Vec3 a, float s) { return {a.x / s, a.y / s, a.z / s}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
constexpr Vec3 min(Vec3 a, Vec3 b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
constexpr Vec3 max(Vec3 a, Vec3 b) { return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline bool is_finite(Vec3 a) { return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z); }

// The zero vector stays zero.
inline Vec3 normalized(Vec3 a) {
  const float size = length(a);
  return size > 0 ? a / size : Vec3{};
}

// A unit vector at right angles to the unit vector `a`.
inline Vec3 perpendicular(Vec3 a) { return normalized(cross(a, std::abs(a.x) < 0.7f ? Vec3{1, 0, 0} : Vec3{0, 1, 0})); }

struct Quat {
  float w = 1, x = 0, y = 0, z = 0;

  friend constexpr bool operator==(const Quat&, const Quat&) = default;
};

// The images of X, Y and Z under a unit quaternion: the columns of its rotation matrix.
constexpr std::array<Vec3, 3> rotated_axes(Quat q) {
  return {{{1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y)},
           {2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x)},
           {2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y)}}};
}

// The inverse of rotated_axes, for orthonormal right-handed axes.
Quat quat_from_axes(const std::array<Vec3, 3>& axes);

// The rotation b, then a.
constexpr Quat operator*(Quat a, Quat b) {
  return {a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
          a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

// An axis-aligned box, empty until it is grown.
struct Box {
  Vec3 min{kInfinity, kInfinity, kInfinity};
  Vec3 max{-kInfinity, -kInfinity, -kInfinity};

  constexpr bool empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }
  constexpr Vec3 size() const { return max - min; }
  constexpr Vec3 centre() const { return min * 0.5f + max * 0.5f; }
  constexpr bool contains(Vec3 p) const {
    return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y && p.z >= min.z && p.z <= max.z;
  }
  constexpr void grow(Vec3 p) {
    min = groundwork::min(min, p);
    max = groundwork::max(max, p);
  }
};

// An affine map, as the top three rows of a 4 x 4 matrix that multiplies column vectors.
struct Transform {
  std::array<std::array<double, 4>, 3> rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

  Vec3 point(Vec3 p) const { return apply(p, 1); }
  Vec3 vector(Vec3 v) const { return apply(v, 0); }
  double determinant() const;
  // By how much it lengthens things, on average. Negative if it mirrors them.
  double scale() const { return std::cbrt(determinant()); }
  // Needs a determinant other than 0.
  Transform inverse() const;
  friend bool operator==(const Transform&, const Transform&) = default;

 private:
  Vec3 apply(Vec3 v, double w) const {
    const auto row = [&](int i) {
      return static_cast<float>(rows[i][0] * v.x + rows[i][1] * v.y + rows[i][2] * v.z + rows[i][3] * w);
    };
    return {row(0), row(1), row(2)};
  }
};

// The map b, then a.
Transform operator*(const Transform& a, const Transform& b);

// Scales, then rotates, then moves.
Transform make_transform(Vec3 translation, Quat rotation = {}, Vec3 scale = {1, 1, 1});

}  // namespace groundwork
