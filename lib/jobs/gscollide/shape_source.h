#pragma once

#include "groundwork/jobs/gscollide.h"
#include "groundwork/jobs/log.h"
#include "scan.h"

namespace groundwork::jobs {

// What `shapes` fits to.
struct ShapeSource {
  Mesh mesh;  // as stored; for splats, their collision
  Frame frame;
  bool is_room = false;
  std::optional<Model> model;  // none for splats, and perhaps none unless it was asked for
  Paths files;
  bool up_is_known = true;
  Origin origin = {};  // of the mesh and the model
};

ShapeSource read_shape_source(const FitShapes& request, const std::optional<Scan>& scan, bool needs_model, Log& log,
                              const Progress& progress);

// The mesh, scaled along its own axes.
Mesh in_metres(const ShapeSource& source);

}  // namespace groundwork::jobs
