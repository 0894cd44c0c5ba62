// Simple collision shapes for a mesh. Meshes are in metres, and so are the shapes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "groundwork/convex/shape.h"
#include "groundwork/core/progress.h"
#include "groundwork/model/model.h"

namespace groundwork {

enum class ShapeKind {
  kAuto,       // the cheapest boxes, spheres, capsules, cylinders and hulls that meet the tolerance
  kBox,        // one around it all
  kSphere,     // likewise
  kCapsule,    // likewise
  kHull,       // likewise
  kDecompose,  // the fewest hulls that meet the tolerance
  kMesh,       // the triangles, welded
  kCylinder,   // one around it all, as a hull that stands in for it
};

struct ShapeSettings {
  ShapeKind kind = ShapeKind::kAuto;
  // How far shapes may stand off the surface: if absent, 2 % of a prop's diagonal, or 0.1 for a room.
  // With kAuto and neither this nor max_shapes, a prop gets the few shapes that an artist would give it.
  // 0 spends all of max_shapes, unless fewer fit exactly.
  std::optional<float> tolerance_m;
  std::optional<std::size_t> max_shapes;  // a hard cap: if absent, 32 for a prop, 1,000 for a room, or one a bone
  HullLimits hull;
  // Of a prop. If it is given, raw edges at the very bottom are taken for a base that was left out, and not for a rim.
  std::optional<Vec3> up;
};

struct FittedShapes {
  std::vector<Shape> shapes;  // one or more, and all but a mesh have volume
  float tolerance_m = 0;      // the one that applied
  // How far the shapes stand off the surface, estimated. The worst is over the tolerance if the cap or kind forced it.
  float mean_error_m = 0, worst_error_m = 0;
};

// All of these give the same shapes on any number of threads. They throw kUsage for settings out of range, and
// kBadInput for a mesh without area, or one too small for its distance from the origin.

// For a thing seen from outside. It may be open, self-intersecting or in many parts. Sealed hollows are filled.
FittedShapes fit_prop(const Mesh& mesh, const ShapeSettings& settings = {}, const Progress& progress = {});

// For a place, whose triangles face free space: floors and walls become thin boxes, and the rest hulls.
// Kinds other than kAuto and kDecompose are as for a prop.
FittedShapes fit_room(const Mesh& mesh, Vec3 up, const ShapeSettings& settings = {}, const Progress& progress = {});

// Whether a mesh is more likely to be walked in than looked at.
bool looks_like_room(const Mesh& mesh, Vec3 up);

// Each node's own shapes, as for a prop, with the node's name as their bone. max_shapes is for all together.
FittedShapes fit_nodes(const Model& model, double metres_per_unit = 1, const ShapeSettings& settings = {},
                       const Progress& progress = {});

// The mesh with a ramp in place of each straight flight of three or more equal steps. Its triangles face free space.
Mesh with_ramps(const Mesh& mesh, Vec3 up);

// One shape for each bone that moves some of the surface, in the stored pose; past max_shapes, small bones leave their
// share to their parents. kAuto picks a capsule or a hull. Throws kUsage for kDecompose and kMesh, and kBadInput for
// a model without a skin.
FittedShapes fit_bones(const Model& model, double metres_per_unit = 1, const ShapeSettings& settings = {});

}  // namespace groundwork
