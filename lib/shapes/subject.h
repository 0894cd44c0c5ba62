#pragma once

#include "groundwork/shapes/fit.h"

namespace groundwork::shapes {

// Throws kUsage.
void validate(const ShapeSettings& settings);

// A mesh welded, without repeated or degenerate triangles. Throws kBadInput if none is left.
Mesh cleaned(Mesh mesh);

// A prop in the frame that it is fitted in: centred, a unit across its diagonal, and square to its smallest box.
struct Subject {
  explicit Subject(const Mesh& original);

  // From this frame, to the original's.
  FittedShapes restored(FittedShapes fitted) const;

  Mesh mesh;
  Transform to_original;
  float diagonal_m;
  float thickness;  // the least that a shape gets
};

// At most about `most_vertices`, by merging those that share a cell of a grid. Thin parts survive as lines.
Mesh coarsened(const Mesh& mesh, std::size_t most_vertices);

}  // namespace groundwork::shapes
