#include "simplify/simplifiable.h"

#include "surface/vertex_data.h"

namespace groundwork::collide {

void Simplifiable::append(const Simplifiable& other) {
  groundwork::append(mesh, other.mesh);
  quadrics.insert(quadrics.end(), other.quadrics.begin(), other.quadrics.end());
}

void Simplifiable::drop_unused_vertices() {
  if (on_planes.empty()) {
    collide::drop_unused_vertices(mesh, quadrics);
  } else {
    collide::drop_unused_vertices(mesh, quadrics, on_planes);
  }
}

}  // namespace groundwork::collide
