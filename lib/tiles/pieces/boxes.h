#pragma once

#include "groundwork/mesh/mesh.h"

namespace groundwork::tiles {

// Up to 12 boxes along the axes that stand in for the mesh. Doorways stay open, cracks and grates are closed, and
// trim is left out.
std::vector<Box> fit_boxes(const Mesh& mesh);

}  // namespace groundwork::tiles
