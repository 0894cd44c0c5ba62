#pragma once

#include <memory>
#include <span>
#include <vector>

#include "groundwork/mesh/mesh.h"

namespace groundwork {

// Builds many small convex hulls quickly, by reusing its memory. Decisions are exact, on a grid of 2^19 steps across
// the points, so coplanar and repeated points are harmless. One builder serves one thread.
class HullBuilder {
 public:
  HullBuilder();
  ~HullBuilder();

  // Takes in the point that stands out most, until none does by over `slack` or `max_vertices` have been taken.
  // Gives outward triangles that index `points`, valid until the next call, or none if the points are flat.
  const std::vector<Triangle>& build(std::span<const Vec3> points, float slack = 0,
                                     std::size_t max_vertices = ~std::size_t{0});
  // How far the worst point stood over its face when `max_vertices` ended the last build, or else 0.
  float shortfall() const;

 private:
  class Quickhull;
  std::unique_ptr<Quickhull> quickhull_;
};

}  // namespace groundwork
