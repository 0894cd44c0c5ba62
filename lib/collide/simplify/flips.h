#pragma once

#include "simplify/simplifiable.h"

namespace groundwork::collide {

enum class Flips { kWithinPlanes, kAlsoBetweenPlanes };

// Flips edges within each plane until its triangles are the constrained Delaunay triangulation of its vertices. Between
// planes, as in the reveal of a door, it can flip those that cut a corner. That is best left until no collapse follows.
void retriangulate_planes(Simplifiable& surface, Flips flips);

}  // namespace groundwork::collide
