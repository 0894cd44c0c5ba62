#include "common/mesh_output.h"

#include "common/json_values.h"
#include "groundwork/mesh/slabs.h"

namespace groundwork::cli {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kMostUnrealHulls = 4096;
constexpr float kSnugHullM = 0.05f;

bool is_left_handed(Engine engine) { return engine == Engine::kUnity || engine == Engine::kUnreal; }

const char* import_step(Engine engine) {
  switch (engine) {
    case Engine::kGodot:
      return "Godot imports it as a StaticBody3D with a concave shape.";
    case Engine::kUnreal:
      return "Unreal imports the UCX_ hulls, which only approximate the mesh. For the exact triangles, set its "
             "Collision Complexity to \"Use Complex Collision As Simple\".";
    case Engine::kUnity:
      return "In Unity, add a Mesh Collider (not convex) to the imported mesh, and turn off its renderer.";
    default:
      return "In three.js, hand the loaded scene to Octree.fromGraphNode, or to a physics engine as a triangle mesh.";
  }
}

Json json_of(const Placement& placement) {
  const Quat q = placement.rotation;
  return {{"location", cli::json_of(placement.location)},
          {"rotation_degrees", cli::json_of(placement.rotation_degrees)},
          {"rotation_xyzw", {cli::json_of(q.x), cli::json_of(q.y), cli::json_of(q.z), cli::json_of(q.w)}},
          {"scale", cli::json_of(placement.scale)}};
}

std::string text_of(Placement placement) {
  // Without a minus sign before a rounded zero.
  for (int axis = 0; axis < 3; ++axis) {
    placement.rotation_degrees[axis] = std::round(placement.rotation_degrees[axis] * 1000) / 1000 + 0.0f;
  }
  return "\n  location " + cli::text_of(placement.location) + "\n  rotation " +
         cli::text_of(placement.rotation_degrees) + " degrees\n  scale    " + cli::text_of(placement.scale, 5);
}

}  // namespace

void add_mesh_output_flags(Command& command, MeshOutputFlags& flags, const std::string& default_name) {
  command.path("-o,--output", flags.path, "The mesh to write: .ply, .obj or .glb (default " + default_name + ")");
  command.option("--engine", "NAME", "Write a .glb for godot, unreal, unity or three",
                 [&flags](const std::string& text) { flags.engine = parse_engine(text); });
  command.flag("--overwrite-edited", flags.overwrite_edited, "Replace an output that was edited, or is not ours");
}

fs::path mesh_output_path(const MeshOutputFlags& flags, fs::path fallback) {
  if (flags.engine) fallback.replace_extension(".glb");
  fs::path path = flags.path.empty() ? fallback : flags.path;
  if (mesh_format_to_write(path) != MeshFormat::kGltf && flags.engine) {
    throw Error(ErrorKind::kUsage, "--engine writes a .glb, so the output must end in .glb", path);
  }
  return path;
}

std::optional<CacheStamp> claim_mesh_output(const fs::path& path, const MeshOutputFlags& flags, bool writes_a_cache) {
  const MeshOutputState state = inspect_mesh_output(path);
  if (state.origin == MeshOrigin::kCache) return state.stamp;
  std::string reason;
  if (state.origin == MeshOrigin::kForeign) reason = "was not written by Groundwork";
  if (state.origin == MeshOrigin::kEdited) reason = "has been edited since it was written";
  if (state.origin == MeshOrigin::kDerived && writes_a_cache) reason = "was edited with another command, such as clip";
  if (reason.empty() || flags.overwrite_edited) return std::nullopt;
  throw Error(ErrorKind::kCheckFailed,
              reason + ", so it is kept; --overwrite-edited replaces it, and -o writes elsewhere", path);
}

Transform write_mesh_output(const fs::path& path, const Mesh& mesh, MeshWriteSettings settings,
                            const MeshOutputFlags& flags, Console& console) {
  if (flags.engine) {
    const std::string file_name = path.filename().string();
    settings.name = collision_name(*flags.engine, file_name.substr(0, file_name.find('.')));
  }
  if (flags.engine == Engine::kUnreal) {
    Slabs slabs = cover_with_slabs(mesh, kMostUnrealHulls, settings.frame.value_or(Frame{}).metres_per_unit);
    for (Mesh& piece : slabs.pieces) {
      settings.stand_ins.push_back({unreal_hull_name(settings.name, settings.stand_ins.size()), std::move(piece)});
    }
    const std::string fit = with_commas(slabs.pieces.size()) + " UCX_ hulls stand " +
                            to_fixed(100 * slabs.mean_offset_m, 1) + " cm before the triangles on average, and " +
                            to_fixed(100 * slabs.worst_offset_m, 1) + " cm at most";
    if (slabs.worst_offset_m > kSnugHullM) {
      console.warn(fit + "; they may block doors until Unreal is set to use the complex collision");
    } else {
      console.info(fit);
    }
  }
  return write_mesh(path, mesh, settings);
}

void report_placement(const Transform& from_scan, const MeshOutputFlags& flags, Json& json, std::string& text) {
  json["matrix"] = cli::json_of(from_scan);
  const Engine engine = flags.engine.value_or(Engine::kThree);
  const Placement converted = splat_placement(engine, from_scan);
  const Placement unchanged = splat_placement(engine, from_scan, SplatAxes::kUnchanged);
  if (flags.engine) {
    json["engine"] = name_of(engine);
    json["placement"] = json_of(converted);
    if (is_left_handed(engine)) json["placement_axes_unchanged"] = json_of(unchanged);
    text.append("\n").append(import_step(engine));
  } else if (from_scan == Transform{}) {
    return;
  }
  text += "\nTo line up with this mesh at the origin, give the splat object";
  text += flags.engine ? "" : " (glTF's axes, Euler order XYZ; --engine gives an engine's own)";
  text += text_of(converted);
  if (is_left_handed(engine)) {
    text += "\nor, if its plug-in loads the stored coordinates without converting their axes," + text_of(unchanged);
  }
}

}  // namespace groundwork::cli
