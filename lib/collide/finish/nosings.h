#pragma once

#include <span>

#include "groundwork/core/agent.h"
#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

// The straight front edge of a step. Its ends are named as by someone who climbs it.
struct Nosing {
  Vec3 left, right;
  float rise_m = 0;

  Vec3 middle() const { return (left + right) / 2; }
  // Level unit vectors.
  Vec3 rightward() const { return normalized({right.x - left.x, right.y - left.y, 0}); }
  Vec3 upstairs() const { return cross({0, 0, 1}, rightward()); }
};

// Every edge near the standing places where level ground with headroom drops by one step onto more. A kerb has one
// too. All is in Z-up metres.
std::vector<Nosing> find_nosings(const Mesh& mesh, std::span<const Vec3> standing_places, const Agent& agent);

}  // namespace groundwork::collide
