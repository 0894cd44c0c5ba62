#pragma once

#include "groundwork/core/progress.h"
#include "groundwork/lod/manifest.h"
#include "groundwork/lod/targets.h"
#include "groundwork/model/model.h"

namespace groundwork {

struct MeshChainSettings {
  LodTargets targets;
  bool lock_border = false;  // open edges stay exactly as they are
  bool may_exceed = false;   // a budget that can't be met gives the smallest level that can be made
};

struct MeshLevel {
  Geometry geometry;
  std::size_t triangles = 0;  // drawn: every instance counts
  SurfaceError error;
};

// A budget is for the whole model, and is spent where it removes most error. One at or above the input's count gives
// the input. Throws kUsage for bad targets, and kCheckFailed, with the reason, for a budget that can't be met.
std::vector<MeshLevel> build_mesh_chain(const Model& model, const MeshChainSettings& settings = {},
                                        const Progress& progress = {});

// For levels that were made elsewhere, in the model's frame.
std::vector<SurfaceError> measure_levels(const Model& model, const std::vector<Model>& levels);

// Six cards, each with a picture of one side of the model, and about where that side is. Y is taken as up.
Model bake_impostor(const Model& model, int picture_pixels = 256);

// Draws the levels side by side, textured: close up, as a wireframe, and at the size at which each takes over.
// `manifest` has their figures and distances.
Image preview_mesh_chain(const std::vector<Model>& levels, const LodManifest& manifest, int view_pixels = 400);

}  // namespace groundwork
