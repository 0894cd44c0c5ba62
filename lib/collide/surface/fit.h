#pragma once

#include "field/density_field.h"
#include "field/gaussian.h"
#include "surface/rings.h"

namespace groundwork::collide {

// Moves a surface of `field` at `level`, which blur holds off the scene, onto what a viewer sees, and smooths it.
// Two sides of one sheet keep apart. `splat_scale_m` is the usual width of a Gaussian. Returns the normals.
// With a `ledge_sink` of 1 the rims of ledges sink as other convex places do, and with 0 they are spared.
std::vector<Vec3> fit_to_visible(Mesh& mesh, const Rings& rings, const DensityField& field, float level,
                                 std::span<const Gaussian> gaussians, float splat_scale_m, float ledge_sink = 1);

}  // namespace groundwork::collide
