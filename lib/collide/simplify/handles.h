#pragma once

#include "simplify/simplifiable.h"

namespace groundwork::collide {

// Drops each two triangles with the same corners, which is what a pocket leaves when it closes.
void drop_twins(Mesh& mesh);

// Parts two sheets that share an edge. Marching cubes leaves a few where the grade changes, and compacting a few more.
void split_pinches(Simplifiable& surface);

// No collapse can remove a handle, and foliage has thousands. Where simplifying has drawn one down to a loop of three
// edges, and that is short for `slack` times its tolerance, this cuts along the loop and caps both sides. That plugs a
// tunnel, or breaks a twig. A manifold stays one.
void cut_handles(Simplifiable& surface, float slack = 1);

}  // namespace groundwork::collide
