#pragma once

#include "groundwork/geometry/vectors.h"

namespace groundwork {

struct Plane {
  Vec3 point, normal;

  float height_of(Vec3 position) const { return dot(position - point, normal); }
};

}  // namespace groundwork
