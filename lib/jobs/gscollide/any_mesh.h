#pragma once

#include "groundwork/jobs/log.h"
#include "groundwork/model/model.h"

namespace groundwork::jobs {

// All that a model draws, about its origin. Triangles face free space, even where a node mirrors them.
Mesh drawn_surface(const Model& model);

// As read_local_mesh, but FBX and skinned glTF are read too, as `shapes` and `lodchain` see them.
MeshFile read_any_mesh(const Path& path, const MeshReadSettings& settings, Log& log);

}  // namespace groundwork::jobs
