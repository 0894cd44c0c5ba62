// One form for every convex shape, for the probe and for mass.
#pragma once

#include "groundwork/convex/shape.h"

namespace groundwork::physics {

// Of a line, in multiples of its direction.
struct Interval {
  double from = kInfinity, to = -kInfinity;

  bool empty() const { return !(from < to); }
};

struct Nearness {
  float distance = 0;  // negative inside
  Vec3 normal;         // the way out
};

class ImplicitShape {
 public:
  // Of any geometry but a mesh.
  explicit ImplicitShape(const ShapeGeometry& geometry);

  // For a hull, the height over its highest plane, which is less than the distance beside an edge.
  Nearness nearness(Vec3 point) const;
  // `direction` is a unit vector.
  Interval crossing(Vec3 origin, Vec3 direction) const;
  // The largest dot(point, direction) of its points.
  float support(Vec3 direction) const;
  // None for a sphere or a capsule.
  const std::vector<HullPlane>& planes() const { return planes_; }
  const Box& bounds() const { return bounds_; }

 private:
  std::vector<HullPlane> planes_;  // a box's come in opposite pairs
  std::vector<Vec3> points_;       // its corners, or the centres of its caps
  float radius_ = 0;
  bool is_box_ = false;
  Box bounds_;
};

}  // namespace groundwork::physics
