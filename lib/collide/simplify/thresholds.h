#pragma once

#include "simplify/simplifiable.h"

namespace groundwork::collide {

// Presses low ridges in doorways into the floor. A sill or a doormat is little in the way, but collapses stretch
// it into a web up to the jambs. Z is up, and the surface has its planes.
void press_thresholds(Simplifiable& surface);

}  // namespace groundwork::collide
