#pragma once

#include "field/working_frame.h"
#include "groundwork/collide/generate.h"

namespace groundwork::collide {

struct Resolution {
  float voxel_m = 0, tolerance_m = 0;
  int grades = 1;                  // of the field
  float fewest_splats_per_m2 = 0;  // a surface with fewer does not get the finest grade

  float voxel_of(int grade) const { return voxel_m * static_cast<float>(1 << grade); }
};

float usual_tolerance_m(float voxel_m);

// What the settings give, or else what suits the splats. `near_area_m2` is the surface that gets full resolution.
Resolution resolution_of_place(const CollisionSettings& settings, const WorkingFrame& frame, float cell_m,
                               double near_area_m2, bool is_cramped);
Resolution resolution_of_object(const CollisionSettings& settings, const WorkingFrame& frame);

// Throws kResource if that much surface, in one piece, would take too many voxels.
void require_room(Vec3 size_m, double area_m2, float voxel_m);

}  // namespace groundwork::collide
