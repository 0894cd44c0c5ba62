#pragma once

#include "simplify/plane_regions.h"

namespace groundwork::collide {

// Puts the vertices of each region exactly on its plane, and binds them to it.
void flatten(Simplifiable& surface, PlaneRegions regions);

// Brings the triangles that hang just off the edge of a plane onto it.
void extend_planes(Simplifiable& surface);

// Lets the vertices on planes forget all but the triangles beside them that are on none, so that they merge freely
// within a plane and along a crease.
void forget_planes(Simplifiable& surface);

}  // namespace groundwork::collide
