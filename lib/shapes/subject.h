#pragma once

#include "distance_field.h"
#include "groundwork/shapes/fit.h"

namespace groundwork::shapes {

// Throws kUsage.
void validate(const ShapeSettings& settings);

// A mesh welded, without repeated or degenerate triangles. Throws kBadInput if none is left.
Mesh cleaned(Mesh mesh);

// How thick shapes for a mesh in that box must be, to stay solid when their corners are rounded.
// Throws kBadInput if the box is too small, too large, or too far from the origin.
float least_thickness_at(const Box& box_m);

// Shapes and errors, from the frame that they were fitted in.
FittedShapes restored(FittedShapes fitted, const Transform& to_original);

// A prop in the frame that it is fitted in: centred, a unit across its diagonal, and square to its smallest box.
struct Subject {
  explicit Subject(const Mesh& original);

  // In this frame.
  float tolerance_of(const ShapeSettings& settings) const {
    return settings.tolerance_m ? *settings.tolerance_m / diagonal_m : 0.02f;
  }

  Mesh mesh;
  Transform to_original;
  float diagonal_m;
  float thickness;  // the least that a shape gets
};

// An opening with raw edges at the very bottom is taken for a base that was left out, if `up` is known.
SignedDistanceField distance_field_of(const Subject& subject, std::optional<Vec3> up = {});

// At most about `most_vertices`, by merging those that share a cell of a grid. Thin parts survive as lines.
Mesh coarsened(const Mesh& mesh, std::size_t most_vertices);

}  // namespace groundwork::shapes
