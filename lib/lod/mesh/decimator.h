#pragma once

#include <memory>

#include "groundwork/core/groups.h"
#include "groundwork/core/lists.h"
#include "groundwork/geometry/quadric.h"
#include "mesh/samples.h"
#include "mesh/surface.h"

namespace groundwork::lod {

// A surface after some collapses. Its faces' corners name what they were merged into.
struct Reduced {
  std::vector<Vec3> points;
  std::vector<Quadric<double>> quadrics;  // by point
  std::vector<bool> locked;               // by point
  std::vector<Face> faces;
  std::array<std::vector<std::uint32_t>, 3> merged_into;  // by Sharing
  std::size_t drawn = 0;                                  // triangles, with every instance counted

  Mesh mesh() const { return {points, mapped(faces, &Face::points)}; }
};

// Collapses the edges of a whole model, cheapest first. Seams, borders and non-manifold edges make a collapse dear,
// but never forbid it, and a part may vanish: so any budget can be met.
class Decimator {
 public:
  // `samples` lie on the faces of `surface`, which must outlive this.
  Decimator(const Surface& surface, std::span<const Sample> samples, bool lock_border);
  ~Decimator();

  // Goes on until at most that many triangles are drawn. It stops short at locked edges, and at the last triangles.
  void reduce_to(std::size_t drawn);
  Reduced reduced() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace groundwork::lod
