#pragma once

#include <memory>
#include <optional>

#include "groundwork/core/agent.h"
#include "groundwork/mesh/mesh.h"

namespace groundwork::walking {

struct Contact {
  float share = 0;  // of the motion that is free
  Vec3 point;
  Vec3 normal;  // from the triangle to the capsule
};

// A mesh and the agent's upright capsule, in Bullet. Both sides of a triangle are solid. Threads may share it.
class CapsuleWorld {
 public:
  CapsuleWorld(const Mesh& mesh, const Agent& agent);
  ~CapsuleWorld();

  // The first thing that the capsule moves into, when its lowest point starts at `foot`.
  std::optional<Contact> sweep(Vec3 foot, Vec3 motion) const;

 private:
  struct Shapes;
  std::unique_ptr<Shapes> shapes_;
};

}  // namespace groundwork::walking
