#pragma once

#include <span>

#include "groundwork/mesh/mesh.h"
#include "surface/rings.h"

namespace groundwork::collide {

// The squared distance to a set of weighted planes, of a point given as an offset from the quadric's own vertex.
// Offsets stay small, so single precision is enough.
struct Quadric {
  float xx = 0, xy = 0, xz = 0, yy = 0, yz = 0, zz = 0;
  Vec3 slope;
  float error = 0;
  float area = 0;  // in squares of the first edges' length
  Vec3 facing;     // the sum of area times normal

  // A plane through the vertex.
  void add_plane(Vec3 normal, float weight) {
    const Vec3 n = normal * weight;
    add({n.x * normal.x, n.x * normal.y, n.x * normal.z, n.y * normal.y, n.y * normal.z, n.z * normal.z, {}, 0, 0, {}});
  }
  void add(const Quadric& o) {
    *this = {xx + o.xx, xy + o.xy,       xz + o.xz,       yy + o.yy,     yz + o.yz,
             zz + o.zz, slope + o.slope, error + o.error, area + o.area, facing + o.facing};
  }
  Vec3 times(Vec3 v) const {
    return {xx * v.x + xy * v.y + xz * v.z, xy * v.x + yy * v.y + yz * v.z, xz * v.x + yz * v.y + zz * v.z};
  }
  void move_by(Vec3 offset) {
    const Vec3 turned = times(offset);
    error += dot(offset, turned + slope * 2);
    slope += turned;
  }
};

// A mesh on its way to fewer triangles. Each vertex remembers the planes of all that it stands for.
struct Simplifiable {
  Mesh mesh;
  std::vector<Quadric> quadrics;

  void append(const Simplifiable& other);
};

// Collapses edges, cheapest first, moving vertices to where they fit best, until each would stray past the tolerance.
// `normals` and `tolerances_m` go with the vertices; `edge_m` is about the length of an edge. A manifold stays one.
Simplifiable simplified(Mesh mesh, const Rings& rings, std::span<const Vec3> normals,
                        std::span<const float> tolerances_m, float edge_m);

// Goes on from `slack` times the tolerances to ever more, and drops the smallest parts if that stalls, until `most`
// triangles or fewer are left. Returns the slack that it took.
float simplify_to_count(Simplifiable& surface, std::size_t most, float slack);

}  // namespace groundwork::collide
