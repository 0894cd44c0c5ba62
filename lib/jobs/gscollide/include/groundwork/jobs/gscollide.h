// The jobs of gscollide. The pages of docs/ that are named here describe the work and the keys of the reports.
#pragma once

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

// gscollide generate: generate.md and large-scans.md.
struct GenerateCollision {
  Paths inputs;   // splat files or scene folders, read as one scene; or one folder of scenes
  int level = 0;  // of detail; 0 is the finest
  CollisionSettings settings;
  Paths edit_files;             // more than settings.edits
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
};

// gscollide info.
struct DescribeScene {
  Paths inputs;
  int level = 0;
  FrameChoice frame;
};

// gscollide check: check.md.
struct CheckCollision {
  Path scene;
  Paths more_scenes;  // further parts of it
  int level = 0;
  Path mesh;                    // if empty, <Name>.collision.ply beside the scene
  bool mesh_as_stored = false;  // it is in the scan's coordinates, even if it is a glTF
  SurveySettings survey;        // an absent up or unit comes from the mesh's header
  CheckSettings settings;
  CheckBudgets budgets;
};

// gscollide preview: check.md.
struct PreviewCollision : CheckCollision {
  Path output;  // if empty, the mesh's name with .png
  PreviewSettings picture;
  std::vector<Vec3> look_at;
};

// gscollide clip: editing.md.
struct ClipMesh {
  Path mesh;
  Edits edits;
  Paths edit_files;  // more edits
  FrameChoice frame;
  MeshOutput output;
  BuildOptions build;
};

// gscollide walk: walk.md.
struct WalkMesh {
  Path mesh;
  Path plan_on;  // if set, the navigation mesh is built from this one
  Path navmesh;  // if set, the navigation mesh is written there
  FrameChoice frame;
  Agent agent;
  std::vector<Route> routes;  // if empty, route_count random ones
  std::size_t route_count = 1000;
  std::uint32_t seed = 1;
  double max_stuck_percent = 1, min_walkable_m2 = 0;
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
  Path output;   // .physics.json, .obj or .glb; if empty, it goes beside the input. For a folder of inputs, a folder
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
  BodyChanges body;    // without a file, <Name>.body.json is used if it exists
  std::string format;  // for a folder of inputs: "json", "obj" or "glb"
  BuildOptions build;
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
