#pragma once

#include "groundwork/geometry/vectors.h"

namespace groundwork {

// A weighted sum of squares of linear functions of a point, such as its distances to some planes. Single precision is
// enough where the origin is kept near the points, with move_by().
template <typename Scalar>
struct Quadric {
  Scalar xx = 0, xy = 0, xz = 0, yy = 0, yz = 0, zz = 0, x = 0, y = 0, z = 0, constant = 0;

  // Adds weight * (dot(gradient, p) + offset)^2.
  void add(Vec3 gradient, Scalar offset, Scalar weight) {
    const Scalar gx = gradient.x, gy = gradient.y, gz = gradient.z, wx = gx * weight, wy = gy * weight,
                 wz = gz * weight;
    *this += {wx * gx, wx * gy,     wx * gz,     wy * gy,     wy * gz,
              wz * gz, wx * offset, wy * offset, wz * offset, weight * offset * offset};
  }
  void add_plane(Vec3 normal, Vec3 point, Scalar weight) {
    add(normal, -(Scalar{normal.x} * point.x + Scalar{normal.y} * point.y + Scalar{normal.z} * point.z), weight);
  }
  void operator+=(const Quadric& o) {
    *this = {xx + o.xx, xy + o.xy, xz + o.xz, yy + o.yy, yz + o.yz,
             zz + o.zz, x + o.x,   y + o.y,   z + o.z,   constant + o.constant};
  }
  Quadric operator*(Scalar s) const {
    return {xx * s, xy * s, xz * s, yy * s, yz * s, zz * s, x * s, y * s, z * s, constant * s};
  }
  Scalar weight() const { return xx + yy + zz; }
  Scalar at(Vec3 p) const {
    const Scalar sum = p.x * (xx * p.x + 2 * (xy * p.y + xz * p.z + x)) + p.y * (yy * p.y + 2 * (yz * p.z + y)) +
                       p.z * (zz * p.z + 2 * z) + constant;
    return sum > 0 ? sum : 0;
  }
  // Takes `p` as the new origin.
  void move_by(Vec3 p) {
    constant = at(p);
    x += xx * p.x + xy * p.y + xz * p.z;
    y += xy * p.x + yy * p.y + yz * p.z;
    z += xz * p.x + yz * p.y + zz * p.z;
  }
  // Where it is least. A `pull` towards the origin, as a share of the weight above 0, decides where nothing else does.
  // It has no branches, so that loops over it are vectorised.
  Vec3 least(Scalar pull) const {
    const Quadric q = *this * (1 / (weight() + std::numeric_limits<Scalar>::min()));
    const Scalar a = q.xx + pull, d = q.yy + pull, f = q.zz + pull;
    const Scalar c00 = d * f - q.yz * q.yz, c01 = q.xz * q.yz - q.xy * f, c02 = q.xy * q.yz - q.xz * d;
    const Scalar c11 = a * f - q.xz * q.xz, c12 = q.xy * q.xz - a * q.yz, c22 = a * d - q.xy * q.xy;
    const Scalar scale = -1 / (a * c00 + q.xy * c01 + q.xz * c02);
    const auto along = [&](Scalar u, Scalar v, Scalar w) {
      return static_cast<float>((u * q.x + v * q.y + w * q.z) * scale);
    };
    return {along(c00, c01, c02), along(c01, c11, c12), along(c02, c12, c22)};
  }
  // The same, with the pull towards `start`.
  Vec3 least_near(Vec3 start, Scalar pull) const {
    Quadric about = *this;
    about.move_by(start);
    return start + about.least(pull);
  }
};

}  // namespace groundwork
