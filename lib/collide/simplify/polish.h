#pragma once

#include "simplify/envelope.h"
#include "simplify/fog.h"
#include "simplify/simplifiable.h"

namespace groundwork::collide {

// Makes level geometry of a whole surface: exact planes with sharp creases, no more triangles than the tolerance needs,
// and no crossings. A place also loses its specks and twigs, whereas an object may consist of them. Z is up, and
// `edge_m` is about the length of the shortest first edges.
FogFigures polish(Simplifiable& surface, float edge_m, SceneKind kind, bool is_interior, Fog fog);

// Parts the triangles that simplifying has put through each other. An object stays closed, even if some still cross.
// `slack` is how many times its tolerances the surface has strayed.
void make_sound(Simplifiable& surface, SceneKind kind, float slack, const Envelope* envelope = nullptr);

}  // namespace groundwork::collide
