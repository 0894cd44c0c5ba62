#pragma once

#include "mesh/decimator.h"

namespace groundwork::lod {

// Collapses leave corners on the original surface and faces cutting across it. This moves the corners until the faces
// fit `samples`, which lie on the faces of `surface`.
void refit(const Surface& surface, std::span<const Sample> samples, Reduced& reduced);

}  // namespace groundwork::lod
