#pragma once

#include "groundwork/geometry/plane_grower.h"
#include "groundwork/geometry/quadric.h"

namespace groundwork::collide {

// What a vertex knows of the surface that it stands for. The quadric's origin is the vertex.
struct VertexQuadric : Quadric<float> {
  float area = 0;                    // in squares of the first edges' length
  Vec3 facing;                       // the sum of area times normal
  std::uint32_t region = kNoRegion;  // the flat region that most of it came from
  std::uint32_t pin = 0;             // if not 0, a name for a vertex on a seam, which never merges

  void merge(const VertexQuadric& other) {
    *this += other;
    if (other.area > area) region = other.region;
    area += other.area;
    facing += other.facing;
  }
};

}  // namespace groundwork::collide
