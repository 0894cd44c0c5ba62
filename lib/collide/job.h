#pragma once

#include "field/density_field.h"
#include "navigation/visibility.h"
#include "schedule/stages.h"
#include "simplify/simplify.h"

namespace groundwork::collide {

// The optical depth a voxel at which the surface is drawn. Higher levels open holes in floors.
inline constexpr float kSurfaceLevel = 0.13f;

// How far from a plane a flat region may stray.
inline constexpr float kFlatBandTolerances = 1.8f;

// What the steps of generate_collision share.
struct Job {
  const CollisionSettings& settings;
  const Workspace& space;
  Stages& stages;
  Collision& result;  // all but its mesh
};

// Throws kUsage for settings out of range.
void validate(const CollisionSettings& settings);

// About how much surface at full resolution goes with a span, and with all of them.
double near_area_m2(const Place& place, const Visibility& visibility, std::size_t span);
double near_area_m2(const Place& place, const Visibility& visibility);
// The defaults for a place.
float usual_voxel_m(float splat_scale_m, double near_area_m2);
float usual_tolerance_m(float voxel_m);

class Window;

// These give the simplified surface in the working frame, and add to the result's omissions. A place takes its voxel
// and tolerance from the result, and with a window gives only what lies in that; an object sets them.
Simplifiable surface_of_place(const Job& job, const Place& place, const Visibility& visibility,
                              Window* window = nullptr);
Simplifiable surface_of_object(const Job& job);

// Sets the result's mesh: in stored coordinates, cut to the bounds, edited, and within the budget.
void finish(Simplifiable surface, const Mesh& fence, const Job& job);

// Throws kResource if that much surface would take too many voxels.
void require_room(Vec3 size_m, double area_m2, float voxel_m);
// The smallest voxel that require_room allows.
float smallest_voxel_m(Vec3 size_m, double area_m2);

}  // namespace groundwork::collide
