#pragma once

#include "groundwork/convex/shape.h"

namespace groundwork::shapes {

// Joined triangles that lie in one plane.
struct Flat {
  HullPlane plane;
  float area = 0;
  std::vector<Vec3> corners;
};

// Those of at least `least_area` that keep within `band` of their plane, the largest first.
std::vector<Flat> find_flats(const Mesh& mesh, float band, float least_area);

}  // namespace groundwork::shapes
