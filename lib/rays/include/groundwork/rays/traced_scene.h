#pragma once

#include "groundwork/core/frame.h"
#include "groundwork/rays/tracers.h"

namespace groundwork {

// A scan and its collision, ready for the same rays, which are in Z-up metres.
struct TracedScene {
  // Both are in the scan's stored coordinates, which `frame` describes.
  TracedScene(const Splats& scan, Mesh collision, const Frame& frame);

  Transform to_z_up;  // from stored coordinates
  Mesh stored_mesh;
  MeshTracer mesh;
  SplatTracer splats;
  Box body;                       // in Z-up metres: around the bulk of the splats, without the outliers
  std::vector<Vec3> body_points;  // some thousands of the means inside it
};

}  // namespace groundwork
