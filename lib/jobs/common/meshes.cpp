#include "groundwork/jobs/meshes.h"

#include <utility>

#include "groundwork/jobs/supersplat.h"
#include "groundwork/mesh/local_edits.h"
#include "groundwork/mesh/slabs.h"
#include "groundwork/mesh/up_axis.h"

namespace groundwork::jobs {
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

std::string describe(Placement placement) {
  // Without a minus sign before a rounded zero.
  for (int axis = 0; axis < 3; ++axis) {
    placement.rotation_degrees[axis] = std::round(placement.rotation_degrees[axis] * 1000) / 1000 + 0.0f;
  }
  return "\n  location " + text_of(placement.location) + "\n  rotation " + text_of(placement.rotation_degrees) +
         " degrees\n  scale    " + text_of(placement.scale, 5);
}

}  // namespace

std::optional<Frame> known_frame(const MeshFile& file, const FrameChoice& choice) {
  if (!choice.up && !file.frame) return std::nullopt;
  const Frame stored = file.frame.value_or(Frame{});
  return Frame{choice.up.value_or(stored.up), choice.metres_per_unit.value_or(stored.metres_per_unit)};
}

Frame frame_or_guess(const MeshFile& file, const FrameChoice& choice, Log& log) {
  if (const auto frame = known_frame(file, choice)) return *frame;
  const Vec3 up = likely_up_axis(file.mesh);
  const std::string axis = std::string(up.y + up.z < 0 ? "-" : "+") + (up.y != 0 ? "y" : "z");
  log.warn(file.files.front().string() + " does not say which way is up; taking " + axis + ". If that is right, add " +
           log.name("up") + " " + axis + "; if not, try " + log.name("up") + (up.y != 0 ? " +z" : " +y"));
  return {up, choice.metres_per_unit.value_or(1)};
}

Edits load_edits(Edits edits, const Paths& files, Origin edits_origin, Origin origin) {
  move_edits(edits, edits_origin - origin);
  for (const Path& file : files) read_local_edits(file, edits, origin);
  return edits;
}

double apply_edits(Mesh& mesh, const Edits& edits, double metres_per_unit, const Path& file, Log& log, Origin origin) {
  const Box box = bounds(mesh);
  const std::string extent = "the mesh spans " + text_of(box.min, 3, origin) + " to " + text_of(box.max, 3, origin);
  const double area_before = surface_area(mesh);
  mesh = clipped(std::move(mesh), edits.clips, metres_per_unit);
  const double removed_m2 = std::max(area_before - surface_area(mesh), 0.0) * metres_per_unit * metres_per_unit;
  if (!edits.clips.empty() && removed_m2 < 1e-6)
    log.warn("the clips removed nothing; " + extent + ". To read positions off a floor plan, run `gscollide preview`");
  append(mesh, surface_of(edits.additions));
  if (mesh.triangles.empty()) {
    throw Error(ErrorKind::kCheckFailed, "the clips leave no triangles, so nothing was written; " + extent, file);
  }
  return removed_m2;
}

Path mesh_output_path(const MeshOutput& output, Path fallback) {
  if (output.engine) fallback.replace_extension(".glb");
  Path path = output.path.empty() ? fallback : output.path;
  if (mesh_format_to_write(path) != MeshFormat::kGltf && output.engine) {
    throw misuse("`engine` writes a .glb, so the output must end in .glb", path);
  }
  return path;
}

Transform write_mesh_output(const Path& path, const Mesh& mesh, MeshWriteSettings settings, const MeshOutput& output,
                            Log& log, const Path& scene) {
  if (output.engine) {
    const std::string file_name = path.filename().string();
    settings.name = collision_name(*output.engine, file_name.substr(0, file_name.find('.')));
  }
  if (output.engine && output.engine != Engine::kSupersplat) {
    Json unused;
    state_origin(settings.origin, path, unused, log);
    settings.from_scan = translation_by(-std::exchange(settings.origin, {})) * settings.from_scan;
  }
  if (output.engine == Engine::kUnreal) {
    Slabs slabs = cover_with_slabs(mesh, kMostUnrealHulls, settings.frame.value_or(Frame{}).metres_per_unit);
    for (Mesh& piece : slabs.pieces) {
      settings.stand_ins.push_back({unreal_hull_name(settings.name, settings.stand_ins.size()), std::move(piece)});
    }
    const std::string fit = with_commas(slabs.pieces.size()) + " UCX_ hulls stand " +
                            to_fixed(100 * slabs.mean_offset_m, 1) + " cm before the triangles on average, and " +
                            to_fixed(100 * slabs.worst_offset_m, 1) + " cm at most";
    if (slabs.worst_offset_m > kSnugHullM) {
      log.warn(fit +
               "; they may block doors, so in Unreal set Collision Complexity to \"Use Complex Collision As Simple\"");
    } else {
      log.info(fit);
    }
  }
  if (output.engine != Engine::kSupersplat || !settings.frame) return write_mesh(path, mesh, settings);
  const Transform to_scan = settings.from_scan.inverse();
  const Vec3 up = to_scan.vector(settings.frame->up);
  settings.from_scan = to_supersplat({normalized(up), settings.frame->metres_per_unit / length(up)}, scene);
  settings.frame = Frame{{0, 1, 0}};
  const Transform to_viewer = settings.from_scan * to_scan * translation_by(settings.origin);
  if (!settings.origin.is_zero()) settings.origin = transformed(Origin{}, to_viewer);
  const Transform turn = translation_by(-settings.origin) * to_viewer;
  if (settings.spawn) settings.spawn = transformed(*settings.spawn, turn);
  return write_mesh(path, transformed(mesh, turn), settings);
}

Result with_placement(Result result, const Transform& from_scan, const MeshOutput& output, const Log& log,
                      const Path& scene) {
  Json& json = result.json;
  std::string& text = result.text;
  json["matrix"] = json_of(from_scan);
  const Engine engine = output.engine.value_or(Engine::kThree);
  if (output.engine) json["engine"] = name_of(engine);
  if (engine == Engine::kSupersplat) return with_supersplat_steps(std::move(result), from_scan, scene);
  const Placement converted = splat_placement(engine, from_scan);
  const Placement unchanged = splat_placement(engine, from_scan, SplatAxes::kUnchanged);
  if (output.engine) {
    json["placement"] = json_of(converted);
    if (is_left_handed(engine)) json["placement_axes_unchanged"] = json_of(unchanged);
    text.append("\n").append(import_step(engine));
  } else if (from_scan == Transform{}) {
    return result;
  }
  text += "\nTo line up with this mesh at the origin, give the splat object";
  text += output.engine ? "" : " (glTF's axes, Euler order XYZ; " + log.name("engine") + " gives an engine's own)";
  text += describe(converted);
  if (is_left_handed(engine)) {
    text += "\nor, if its plug-in loads the stored coordinates without converting their axes," + describe(unchanged);
  }
  return result;
}

}  // namespace groundwork::jobs
