#pragma once

#include <optional>

#include "analyse/workspace.h"
#include "navigation/floors.h"

namespace groundwork::collide {

inline constexpr float kCellM = 0.1f;
inline constexpr float kSmallestFloorM2 = 1.5f;

inline float survey_cell_m(float splat_scale_m) { return std::max(kCellM, splat_scale_m / kMostVoxelsPerSplatScale); }

// A scene's free space and floors, on a grid of about 10 cm, with the holes in the floors sealed.
struct Place {
  BitGrid solid;
  BitGrid dense;  // the core of the solid cells, without the halo that blur gives to opaque things
  Spans spans;
  Floors floors;
  Gaussians patches = {};  // that seal the holes, one a cell

  double sealed_m2() const { return patches.size() * spans.cell_m() * spans.cell_m(); }
};

// Adds the patches that seal the floors to the workspace's Gaussians. Gives nothing if there is no floor to speak of.
// Throws kUsage if there is none at the start.
std::optional<Place> survey_place(Workspace& space, const SurveySettings& settings);

// The two halves of survey_place, for Gaussians that come in batches. `field` has a voxel for each cell.
void deposit_for_survey(std::span<const Gaussian> gaussians, DensityField& field);
Place survey_field(DensityField field, const Evidence& evidence, const Agent& agent, std::optional<Vec3> start = {});

// A level disc for one column of a grid. Side by side, such discs make a sheet of that optical depth.
Gaussian floor_tile(Vec3 centre, float cell_m, float optical_depth);

}  // namespace groundwork::collide
