#pragma once

#include "groundwork/geometry/boxes.h"
#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

inline constexpr std::uint32_t kNoVertex = ~0u;

// A triangle as it is, or as it would be after a change.
struct PlacedTriangle {
  Triangle vertices;
  std::array<Vec3, 3> corners;

  Box box() const {
    return {min(corners[0], min(corners[1], corners[2])), max(corners[0], max(corners[1], corners[2]))};
  }
};

inline PlacedTriangle placed(const Mesh& mesh, const Triangle& t) {
  return {t, {mesh.vertices[t[0]], mesh.vertices[t[1]], mesh.vertices[t[2]]}};
}

// The length of the line along which two triangles pass through or lie on each other. It is above 0 whenever they do.
// A corner within `rounding_m` of a plane counts as on it, since writing the mesh may put it on either side.
float crossing_length(const PlacedTriangle& a, const PlacedTriangle& b, float rounding_m);

}  // namespace groundwork::collide
