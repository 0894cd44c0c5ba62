#pragma once

#include "groundwork/geometry/vectors.h"

namespace groundwork {

// Where a player starts, in the coordinates of a mesh.
struct Spawn {
  Vec3 position;  // of the feet, on the floor
  Vec3 heading;   // a level unit vector: the way to face

  friend bool operator==(const Spawn&, const Spawn&) = default;
};

inline Spawn transformed(const Spawn& spawn, const Transform& transform) {
  return {transform.point(spawn.position), normalized(transform.vector(spawn.heading))};
}

}  // namespace groundwork
