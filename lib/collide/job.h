#pragma once

#include "field/density_field.h"
#include "space/place.h"
#include "stages.h"
#include "surface/simplify.h"

namespace groundwork::collide {

// The optical depth a voxel at which the surface is drawn. Higher levels open holes in floors.
inline constexpr float kSurfaceLevel = 0.13f;

// What the steps of generate_collision share.
struct Job {
  const CollisionSettings& settings;
  const Workspace& space;
  Stages& stages;
  Collision& result;  // all but its mesh
};

// Each gives the simplified surface in the working frame, and sets the result's voxel, tolerance and omissions.
Simplifiable surface_of_place(const Job& job, const Place& place);
Simplifiable surface_of_object(const Job& job);

// Throws kResource if that much surface would take too many voxels.
void require_room(Vec3 size_m, double area_m2, float voxel_m);
// The smallest voxel that require_room allows.
float smallest_voxel_m(Vec3 size_m, double area_m2);

}  // namespace groundwork::collide
