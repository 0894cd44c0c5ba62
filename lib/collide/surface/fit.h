#pragma once

#include "surface/marching_cubes.h"
#include "surface/rings.h"

namespace groundwork::collide {

// By vertex.
struct Fitted {
  std::vector<Vec3> normals;
  std::vector<float> spreads_m;      // how far the depth that a viewer sees is in doubt
  std::vector<std::uint8_t> on_rim;  // of a ledge
};

// Moves a surface of `field` at `level`, which blur holds off the scene, onto what a viewer sees, and smooths it.
// Two sides of one sheet keep apart. `splat_scale_m` is the usual width of a Gaussian.
Fitted fit_to_visible(MarchedMesh& marched, const Rings& rings, const GradedField& field, float level,
                      std::span<const Gaussians> by_grade, float splat_scale_m);

}  // namespace groundwork::collide
