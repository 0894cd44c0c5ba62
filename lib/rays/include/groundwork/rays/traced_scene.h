#pragma once

#include <unordered_map>

#include "groundwork/core/frame.h"
#include "groundwork/rays/tracers.h"

namespace groundwork {

// A scan and its collision, ready for the same rays, which are in Z-up metres.
struct TracedScene {
  // Both are in the scan's stored coordinates, which `frame` describes.
  TracedScene(const Splats& scan, Mesh collision, const Frame& frame);

  // How far apart the splats within a metre or two of `point` would lie, if they were spread over one sheet.
  float splat_spacing_m(Vec3 point) const;

  Transform to_z_up;  // from stored coordinates
  Mesh stored_mesh;
  MeshTracer mesh;
  SplatTracer splats;
  Box body;                       // in Z-up metres: around the bulk of the splats, without the outliers
  std::vector<Vec3> body_points;  // some thousands of the means inside it

 private:
  std::unordered_map<std::uint64_t, std::uint32_t> splats_by_cubic_metre_;
};

}  // namespace groundwork
