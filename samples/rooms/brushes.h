#pragma once

#include <vector>

#include "groundwork/samples/cover.h"

namespace groundwork::samples {

enum class Fill {
  kAir,
  kSolid,
  kOpen,  // has no surface towards air: the outdoors, or room for a shape that is no box
};

// Space starts out solid. Each brush then overwrites what lies inside it.
struct Brush {
  Box box;
  Fill fill = Fill::kSolid;
  Vec3 colour;  // of a solid brush, or of the untouched solid around a brush of air
};

struct Face {
  Quad quad;
  const Brush* brush;  // whose colour it has
};

// The surface between air and solid, facing the air, as few rectangles.
std::vector<Face> visible_faces(const std::vector<Brush>& brushes);

}  // namespace groundwork::samples
