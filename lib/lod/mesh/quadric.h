#pragma once

#include "groundwork/geometry/vectors.h"

namespace groundwork::lod {

// A weighted sum of squares of linear functions of a point.
struct Quadric {
  double xx = 0, xy = 0, xz = 0, yy = 0, yz = 0, zz = 0, x = 0, y = 0, z = 0, constant = 0;

  // Adds weight * (dot(gradient, p) + offset)^2.
  void add(Vec3 gradient, double offset, double weight) {
    const double gx = gradient.x, gy = gradient.y, gz = gradient.z, wx = gx * weight, wy = gy * weight,
                 wz = gz * weight;
    *this += {wx * gx, wx * gy,     wx * gz,     wy * gy,     wy * gz,
              wz * gz, wx * offset, wy * offset, wz * offset, weight * offset * offset};
  }
  void add_plane(Vec3 normal, Vec3 point, double weight) {
    add(normal, -(double{normal.x} * point.x + double{normal.y} * point.y + double{normal.z} * point.z), weight);
  }
  void operator+=(const Quadric& o) {
    *this = {xx + o.xx, xy + o.xy, xz + o.xz, yy + o.yy, yz + o.yz,
             zz + o.zz, x + o.x,   y + o.y,   z + o.z,   constant + o.constant};
  }
  Quadric operator*(double s) const {
    return {xx * s, xy * s, xz * s, yy * s, yz * s, zz * s, x * s, y * s, z * s, constant * s};
  }
  double weight() const { return xx + yy + zz; }
  double at(Vec3 p) const {
    return std::max(0.0, p.x * (xx * p.x + 2 * (xy * p.y + xz * p.z + x)) + p.y * (yy * p.y + 2 * (yz * p.z + y)) +
                             p.z * (zz * p.z + 2 * z) + constant);
  }
  // Where it is least. A `pull` towards `start`, as a share of the weight, decides where nothing else does.
  Vec3 least_near(Vec3 start, double pull) const {
    const double extra = pull * weight(), a = xx + extra, d = yy + extra, f = zz + extra;
    const double gx = xx * start.x + xy * start.y + xz * start.z + x,
                 gy = xy * start.x + yy * start.y + yz * start.z + y;
    const double gz = xz * start.x + yz * start.y + zz * start.z + z;
    const double c00 = d * f - yz * yz, c01 = xz * yz - xy * f, c02 = xy * yz - xz * d;
    const double c11 = a * f - xz * xz, c12 = xy * xz - a * yz, c22 = a * d - xy * xy;
    const double determinant = a * c00 + xy * c01 + xz * c02;
    if (!(determinant > 1e-250)) return start;
    const auto step = [&](double u, double v, double w) {
      return static_cast<float>((u * gx + v * gy + w * gz) / determinant);
    };
    return start - Vec3{step(c00, c01, c02), step(c01, c11, c12), step(c02, c12, c22)};
  }
};

}  // namespace groundwork::lod
