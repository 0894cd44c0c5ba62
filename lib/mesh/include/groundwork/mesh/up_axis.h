#pragma once

#include "groundwork/mesh/mesh.h"

namespace groundwork {

// A guess for a mesh whose file doesn't tell: whichever of +z, +y and -y has the most floor facing it.
Vec3 likely_up_axis(const Mesh& mesh);

}  // namespace groundwork
