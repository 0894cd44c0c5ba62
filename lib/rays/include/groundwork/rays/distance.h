#pragma once

#include <memory>
#include <span>

#include "groundwork/mesh/mesh.h"

namespace groundwork {

class RayScene;

// Distances to a mesh's surface. Queries may run on many threads at once. Throws kResource.
class SurfaceDistance {
 public:
  explicit SurfaceDistance(Mesh mesh);

  const Mesh& mesh() const { return mesh_; }
  // Quickest if each point is close to the one before. Infinite if the mesh is empty.
  // The search ends at any distance under `near_enough`, which is quicker where only large ones matter.
  std::vector<float> to(std::span<const Vec3> points, float near_enough = 0) const;

 private:
  Mesh mesh_;
  std::shared_ptr<const RayScene> scene_;
};

}  // namespace groundwork
