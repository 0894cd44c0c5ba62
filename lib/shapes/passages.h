// Holes that go right through a prop. Lengths are shares of its diagonal.
#pragma once

#include <span>

#include "groundwork/mesh/mesh.h"

namespace groundwork::shapes {

// A straight line that the prop surrounds, and how far it keeps from the line.
struct Passage {
  Vec3 point, direction, side;  // `side` is across it
  float radius = 0;
  float rod_share = 0;  // of the radius, which has to stay free

  // Whether a convex mesh is in the way of that rod.
  bool is_blocked_by(std::span<const Vec3> points, std::span<const Triangle> triangles) const;
};

// The widest first. `mesh` is centred, and square to its box. The ground that it stands on closes a doorway's ring.
std::vector<Passage> find_passages(const Mesh& mesh, Vec3 up, float least_width);

}  // namespace groundwork::shapes
