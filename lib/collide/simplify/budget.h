#pragma once

#include "groundwork/collide/survey.h"
#include "simplify/simplifiable.h"

namespace groundwork::collide {

// Goes on from `slack` times the tolerances to ever more, until `most` triangles or fewer are left. A place loses the
// tunnels, twigs and islands that are small for the slack. Returns the slack that it took.
float simplify_to_count(Simplifiable& surface, SceneKind kind, std::size_t most, float slack);

}  // namespace groundwork::collide
