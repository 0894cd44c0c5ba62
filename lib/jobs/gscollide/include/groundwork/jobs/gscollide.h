// The jobs of gscollide. The pages of docs/ that are named here describe the work and the keys of the reports.
#pragma once

#include <set>

#include "groundwork/body_export/export.h"
#include "groundwork/check/check.h"
#include "groundwork/collide/generate.h"
#include "groundwork/drop/drop.h"
#include "groundwork/jobs/job.h"
#include "groundwork/physics/probe.h"
#include "groundwork/render/preview.h"
#include "groundwork/shapes/fit.h"
#include "groundwork/walk/walk.h"

namespace groundwork::jobs {

struct Shard {
  std::size_t number = 1, count = 1;  // counted from 1
};

// Two points of a scan, in its stored coordinates, and how far apart they really are.
struct KnownLength {
  Vec3 from, to;
  double metres = 1;
};

// What tells of a scan besides a request's settings: scan-settings.md.
struct ScanOptions {
  std::optional<KnownLength> known_length;  // sets metres_per_unit
  Path cameras;                             // a trainer's camera file
  bool use_settings = true;                 // those of <Name>.scan.json, where the request has its default
  bool save_settings = false;               // put the request's own there, once the job is done
  std::set<std::string> given;              // keys of that file for which the request's default is meant, and wins
  Origin edits_origin = {};  // which the request's own edits are relative to, so that far ones can be exact
};

// gscollide generate: generate.md and large-scans.md.
struct GenerateCollision {
  Paths inputs;   // splat files or scene folders, read as one scene; or one folder of scenes
  int level = 0;  // of detail; 0 is the finest
  CollisionSettings settings;
  Paths edit_files;  // more than settings.edits
  ScanOptions scan;
  MeshOutput output;            // may also be an .lci; for a folder of scenes, a folder
  std::optional<float> cell_m;  // of an .lci
  std::string format;           // for a folder of scenes: "ply", "obj", "glb" or "lci"
  BuildOptions build;

  std::optional<std::uint64_t> max_memory_bytes;  // if absent, 4 GiB, or less on a small machine
  Path work_folder;                               // for unfinished work; if empty, <output>.blocks
  // The three steps of a job that several processes share. Give at most one.
  std::optional<std::size_t> plan_for;  // only lay out the work for this many shards
  std::optional<Shard> shard;
  bool merge = false;

  // Told, before a scene is read, whether memory is ample. If it is, an allocator may hold on to what is freed; if not,
  // the budget holds only if it gives that back.
  std::function<void(bool is_ample)> tune_allocator;

  Path sdf_path;                     // if set, a level set of the collision is written there as .vdb
  std::optional<float> sdf_voxel_m;  // if absent, that of the mesh
};

// gscollide info.
struct DescribeScene {
  Paths inputs;
  int level = 0;
  FrameChoice frame;
  std::optional<SceneKind> kind;
  ScanOptions scan;
};

// gscollide check: check.md.
struct CheckCollision {
  Path scene;
  Paths more_scenes;  // further parts of it
  int level = 0;
  Path mesh;                    // if empty, <Name>.collision.ply beside the scene
  bool mesh_as_stored = false;  // it is in the scan's coordinates, even if it is a glTF
  SurveySettings survey;        // an absent up or unit comes from the mesh's header
  Paths edit_files;             // more than settings.edits
  ScanOptions scan;
  CheckSettings settings;
  CheckBudgets budgets;
};

// gscollide preview: check.md.
struct PreviewCollision : CheckCollision {
  Path output;  // if empty, the mesh's name with .png
  PreviewSettings picture;
  std::vector<Vec3> look_at;
  bool overwrite_edited = false;  // replace a picture that was edited, or is not ours
};

// gscollide clip: editing.md.
struct ClipMesh {
  Path mesh;
  Edits edits;
  Paths edit_files;  // more edits
  FrameChoice frame;
  MeshOutput output;
  BuildOptions build;
  Origin edits_origin = {};  // which `edits` are relative to, so that far ones can be exact
};

// gscollide walk: walk.md.
struct WalkMesh {
  Path mesh;
  Path plan_on;  // if set, the navigation mesh is built from this one
  Path navmesh;  // if set, the navigation mesh is written there
  FrameChoice frame;
  Agent agent;
  std::optional<Vec3> start;  // if absent, the mesh's spawn, or else the middle of its largest floor
  std::vector<Route> routes;  // if empty, route_count random ones
  std::size_t route_count = 1000;
  std::uint32_t seed = 1;
  double max_stuck_percent = 1, min_walkable_m2 = 0;
  std::optional<std::size_t> max_escapes;
  bool overwrite_edited = false;  // replace a `navmesh` that was edited, or is not ours
};

// Changes to a body's properties, in the format of schemas/body.schema.json: first those of the file, then the text's.
struct BodyChanges {
  Path file;
  std::string json = "{}";
};

// gscollide shapes: shapes.md and physics.md.
struct FitShapes {
  enum class Subject { kAuto, kProp, kRoom };

  Path input;    // a model or splats, or a folder of them
  Path output;   // .physics.json, .obj, .glb, .urdf, .mjcf or a folder; if empty, it goes beside the input
  Path preview;  // if set, gets a PNG. For a folder of inputs, a folder
  std::optional<PhysicsDialect> engine;
  std::optional<ShapeKind> kind;  // if absent, kMesh for a static body, and else kAuto
  Subject subject = Subject::kAuto;
  bool per_bone = false;
  std::optional<float> tolerance;     // in metres, unless the next is set; this and max_shapes are as in ShapeSettings
  bool tolerance_is_percent = false;  // of the input's diagonal
  std::optional<std::size_t> max_shapes;
  HullLimits hull;
  FrameChoice frame;
  ScanOptions scan;    // for splats
  BodyChanges body;    // without a file, <Name>.body.json is used if it exists
  std::string format;  // for a folder of inputs: "json", "obj", "glb", "urdf" or "mjcf"
  BuildOptions build;
  bool per_node = false;
  bool ramps = false;             // over flights of stairs
  bool overwrite_edited = false;  // replace outputs that were edited, or are not ours
};

// gscollide probe: physics.md.
struct ProbeShapes {
  Paths files;  // physics files; places are in metres, along the axes of the first
  std::vector<Probe> probes;
  GatherSettings settings;            // but its up is that of the first file
  std::optional<Vec3> ground_normal;  // of a supplied ground; if absent, up
  std::optional<Vec3> centre;         // of the gathering; if absent, the middle of the probes
  Vec3 motion;
  int steps = 1;  // of 1/60 s
  bool sweep = false;
};

// gscollide drop: physics.md.
struct DropBody {
  Path file;  // this and the obstacles are physics files
  Paths obstacles;
  BodyChanges body;
  DropSettings settings;
  bool require_rest = false;  // fail if it does not come to rest
};

// gscollide responses: physics.md.
struct ListResponses {
  Paths files;  // physics files or body files; without any, every preset
  BodyChanges body;
};

Report run(const GenerateCollision& request, const Context& context = {});
Report run(const DescribeScene& request, const Context& context = {});
Report run(const CheckCollision& request, const Context& context = {});
Report run(const PreviewCollision& request, const Context& context = {});
Report run(const ClipMesh& request, const Context& context = {});
Report run(const WalkMesh& request, const Context& context = {});
Report run(const FitShapes& request, const Context& context = {});
Report run(const ProbeShapes& request, const Context& context = {});
Report run(const DropBody& request, const Context& context = {});
Report run(const ListResponses& request, const Context& context = {});

}  // namespace groundwork::jobs
