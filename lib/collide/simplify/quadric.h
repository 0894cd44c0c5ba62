#pragma once

#include <cstdint>

#include "groundwork/geometry/vectors.h"

namespace groundwork::collide {

inline constexpr std::uint32_t kNoRegion = ~0u;

// The squared distance to a set of weighted planes, of a point given as an offset from the quadric's own vertex.
// Offsets stay small, so single precision is enough.
struct Quadric {
  float xx = 0, xy = 0, xz = 0, yy = 0, yz = 0, zz = 0;
  Vec3 slope;
  float error = 0;
  float area = 0;                    // in squares of the first edges' length
  Vec3 facing;                       // the sum of area times normal
  std::uint32_t region = kNoRegion;  // the flat region that most of it came from
  std::uint32_t pin = 0;             // if not 0, a name for a vertex on a seam, which never merges

  // A plane that the vertex lies `height` above.
  void add_plane(Vec3 normal, float weight, float height = 0) {
    const Vec3 n = normal * weight;
    add({n.x * normal.x,
         n.x * normal.y,
         n.x * normal.z,
         n.y * normal.y,
         n.y * normal.z,
         n.z * normal.z,
         n * height,
         weight * height * height,
         0,
         {}});
  }
  void add(const Quadric& o) {
    *this = {xx + o.xx,
             xy + o.xy,
             xz + o.xz,
             yy + o.yy,
             yz + o.yz,
             zz + o.zz,
             slope + o.slope,
             error + o.error,
             area + o.area,
             facing + o.facing,
             o.area > area ? o.region : region};
  }
  float weight() const { return xx + yy + zz; }
  Vec3 times(Vec3 v) const {
    return {xx * v.x + xy * v.y + xz * v.z, xy * v.x + yy * v.y + yz * v.z, xz * v.x + yz * v.y + zz * v.z};
  }
  float error_at(Vec3 offset) const { return error + dot(offset, times(offset) + slope * 2); }
  void move_by(Vec3 offset) {
    error = error_at(offset);
    slope += times(offset);
  }
  // Where the error is least. A `pull` towards no offset, as a share of the weight, decides where the planes don't.
  Vec3 best_offset(float pull) const {
    const float scale = 1 / (weight() + 1e-20f);
    const Vec3 a{xx * scale + pull, xy * scale, xz * scale}, b{a.y, yy * scale + pull, yz * scale};
    const Vec3 c{a.z, b.z, zz * scale + pull}, bc = cross(b, c);
    return (bc * slope.x + cross(c, a) * slope.y + cross(a, b) * slope.z) * (-scale / dot(a, bc));
  }
};

}  // namespace groundwork::collide
