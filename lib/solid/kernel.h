#pragma once

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>

#include "groundwork/core/error.h"
#include "groundwork/solid/solid.h"

namespace groundwork::solid {

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;

inline Kernel::Point_3 point_of(Vec3 vertex) {
  if (!is_finite(vertex)) throw Error(ErrorKind::kBadInput, "a vertex is not finite");
  return {vertex.x, vertex.y, vertex.z};
}

inline Kernel::Triangle_3 triangle_of(const Mesh& mesh, const Triangle& triangle) {
  return {point_of(mesh.vertices[triangle[0]]), point_of(mesh.vertices[triangle[1]]),
          point_of(mesh.vertices[triangle[2]])};
}

}  // namespace groundwork::solid
