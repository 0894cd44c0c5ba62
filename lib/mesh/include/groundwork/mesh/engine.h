#pragma once

#include <string>
#include <string_view>

#include "groundwork/mesh/io.h"

namespace groundwork {

enum class Engine { kGodot, kUnreal, kUnity, kThree, kSupersplat };

// "godot", "unreal", "unity", "three" or "supersplat". Throws kUsage otherwise.
Engine parse_engine(std::string_view name);
std::string_view name_of(Engine engine);

// The name, made from `name`, that makes the mesh of a .glb collision in that engine, where a name can.
std::string collision_name(Engine engine, std::string_view name);

// Unreal takes the convex hull of a mesh of this name as collision for the mesh `mesh_name`.
std::string unreal_hull_name(const std::string& mesh_name, std::size_t index);

// An object's transform, as the engine's editor takes it.
struct Placement {
  Vec3 location;          // in centimetres for Unreal, else in metres
  Vec3 rotation_degrees;  // about X, Y and Z, in the engine's own order; for Unreal: roll, pitch and yaw
  Quat rotation;
  Vec3 scale;
};

// What a splat plug-in does to the coordinates in the splat file. Godot and three.js have glTF's axes, so there the
// two are the same.
enum class SplatAxes {
  kConverted,  // the same as the engine's glTF importer does to a mesh
  kUnchanged,  // nothing, except that a unit becomes a metre: so in a left-handed engine the scan is mirrored
};

// Where to put the splats so that they line up with a .glb at the origin. `from_scan` is what write_mesh returned.
Placement splat_placement(Engine engine, const Transform& from_scan, SplatAxes axes = SplatAxes::kConverted);

}  // namespace groundwork
