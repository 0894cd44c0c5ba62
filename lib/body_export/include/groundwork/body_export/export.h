// A body in the forms that engines import.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "groundwork/core/origin.h"
#include "groundwork/physics/body.h"

namespace groundwork {

enum class PhysicsDialect {
  kKhr,     // KHR_physics_rigid_bodies and KHR_implicit_shapes
  kOmi,     // OMI_physics_body and OMI_physics_shape, which Godot imports
  kGodot,   // meshes named -convcolonly and -colonly
  kUnreal,  // meshes named UCX_, UBX_, USP_ and UCP_
};

// "khr", "omi", "godot" or "unreal". Throws kUsage otherwise.
PhysicsDialect parse_physics_dialect(std::string_view name);
std::string_view name_of(PhysicsDialect dialect);

struct ExportedBody {
  std::string bytes;
  // What was set but has no place in the file: keys of a body file, "bones" or "triangles".
  std::vector<std::string> no_place_for;
  std::vector<std::string> notes;                      // on importing it
  std::map<std::string, std::string> side_files = {};  // the bytes of those that go beside it, by their names
  std::vector<std::string> warnings = {};              // of what the file holds, but its importer ignores
};

// What a .glb draws, in the stored coordinates and unit of the body's frame.
struct DrawnModel {
  std::string glb;             // self-contained, as from Model::to_glb
  Mesh mesh;                   // if there is no `glb`
  std::filesystem::path file;  // for messages
};

// Both throw kUsage for a body that is not valid. Spheres and capsules that become meshes keep within `limits`.

// The shapes alone, in the stored coordinates and unit of the body's frame, with Unreal's names. `origin` is
// where the body's own lies in those.
ExportedBody body_to_obj(const Body& body, HullLimits limits = {}, Origin origin = {});

// The model's default scene and the shapes, in Y-up metres. Throws kBadInput for a model that is not valid glTF.
ExportedBody body_to_glb(const Body& body, const DrawnModel& drawn, PhysicsDialect dialect, HullLimits limits = {});

// For robot simulators: one link or body in Z-up metres, with its inertia. Each hull is an OBJ, `<stem>_00.obj` and so
// on, and `drawn`, in the body's stored coordinates, is `<stem>_visual.obj`. MJCF throws kUsage for a triangle mesh.
ExportedBody body_to_urdf(const Body& body, const Mesh& drawn, const std::string& stem);
ExportedBody body_to_mjcf(const Body& body, const Mesh& drawn, const std::string& stem);

}  // namespace groundwork
