#include "commands.h"
#include "common/process.h"
#include "groundwork/collide/blocks.h"

namespace groundwork::cli {
namespace {

constexpr Range kShardsRange{1, 10'000};

jobs::Shard shard_of(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) expected("I/N, such as 1/4", text);
  const double count = number_in(text.substr(slash + 1), kShardsRange, true);
  return {static_cast<std::size_t>(number_in(text.substr(0, slash), {1, count}, true)),
          static_cast<std::size_t>(count)};
}

std::string text_of_memory(std::uint64_t bytes) { return std::to_string(bytes >> 20) + "M"; }

// From "3G", "1.5GiB" or "800 MB", all in powers of 1,024.
std::uint64_t memory_of(const std::string& text) {
  const std::string lower = to_lower(text);
  const std::size_t at = std::min(lower.find_first_of("kmgt"), lower.size());
  const std::string rest = lower.substr(std::min(at + 1, lower.size()));
  const std::optional<double> number = parse_number(lower.substr(0, at));
  if (at == lower.size() || !number || !(rest.empty() || rest == "b" || rest == "i" || rest == "ib")) {
    expected("a size with its unit, such as 800M or 3G", text);
  }
  const double bytes = std::ldexp(*number, 10 * static_cast<int>(std::string_view("kmgt").find(lower[at]) + 1));
  if (bytes < kLeastMaxMemoryBytes || bytes > 0x1p50) {
    throw Error(ErrorKind::kUsage,
                "must be from " + text_of_memory(kLeastMaxMemoryBytes) + " to 1024T, not " + quote(text));
  }
  return static_cast<std::uint64_t>(bytes);
}

// "X0,Y0,Z0,X1,Y1,Z1": two opposite corners, in any order.
Box box_of(const std::string& text) {
  const std::vector<double> numbers = numbers_of(text, 6);
  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    box.min[axis] = static_cast<float>(std::min(numbers[axis], numbers[3 + axis]));
    box.max[axis] = static_cast<float>(std::max(numbers[axis], numbers[3 + axis]));
    if (box.min[axis] == box.max[axis]) throw Error(ErrorKind::kUsage, "the corners must differ along every axis");
  }
  return box;
}

void add_agent_flags(Command& command, Agent& agent) {
  command.number("--agent-radius", "M", agent.radius_m, {0.05, 5}, "The radius of the character's capsule");
  command.number("--agent-height", "M", agent.height_m, {0.1, 20}, "The character's height");
  command.number("--step-height", "M", agent.step_height_m, {0, 5}, "The highest step that the character climbs");
  command.number("--max-slope", "DEGREES", agent.max_slope_degrees, {1, 89}, "The steepest slope that it walks");
}

void add_save_flag(Command& command, jobs::ScanOptions& scan) {
  command.flag("--save-settings", scan.save_settings, "Keep the settings that are given here in <Name>.scan.json");
}

void add_large_scan_flags(Command& command, jobs::GenerateCollision& request) {
  command.value("--max-memory", "SIZE", request.max_memory_bytes,
                "Work in blocks if the scene needs more, such as 800M or 3G (default 4G)", memory_of);
  command.path("--work-dir", request.work_folder, "The folder for unfinished blocks (default: <output>.blocks)");
  command.number("--plan", "N", request.plan_for, kShardsRange, "Only read the scene, and lay out blocks for N shards");
  command.value("--shard", "I/N", request.shard, "Only make the blocks of shard I of N, counted from 1", shard_of);
  command.flag("--merge", request.merge, "Join the blocks that the shards made; give it the same other flags");
  command.name_setting("max_memory_bytes", "--max-memory");
  command.name_setting("work_folder", "--work-dir");
  command.name_setting("plan_for", "--plan");
  request.tune_allocator = keep_freed_memory;
  command.after_run([&budget = request.max_memory_bytes](Console& console) {
    if (!budget || peak_memory_bytes() <= *budget) return;
    console.log(jobs::LogLevel::kWarning, "this took " + text_of_memory(peak_memory_bytes()) +
                                              ", which is over --max-memory: a compressed input file, a point cloud "
                                              "and the merged mesh must each fit as a whole");
  });
}

void add_generate(Program& program) {
  Command& command = program.add(
      "generate", "Make a collision mesh for a splat scene or a point cloud",
      {"gscollide generate Flat.sog", "gscollide generate yard.spz --metres-per-unit 3.5 --engine godot",
       "gscollide generate site.ply --barrier --max-triangles 100000 -o site.obj --json",
       "gscollide generate Site/Site.lcc -o Site/collision.lci", "gscollide generate District.ply --max-memory 3G"});
  auto& request = command.request<jobs::GenerateCollision>();
  CollisionSettings& settings = request.settings;
  command.positionals("SCENE", request.inputs,
                      "Splat files, point clouds or scene folders, read as one scene; or a folder of scenes");
  add_mesh_output_flags(command, request.output,
                        "<Name>.collision.ply; an .lci is split into chunks, and a .voxel.json is for SuperSplat");
  command.number("--cell", "M", request.cell_m, kCellRangeM, "For an .lci, the cell size (default: an .lcc's, or 30)");
  add_frame_flags(command, settings.up, settings.metres_per_unit);
  add_kind_flag(command, settings.kind, request.scan);
  add_scan_flags(command, request.scan);
  add_save_flag(command, request.scan);
  command.number("--level", "N", request.level, {0, 63}, "Level of detail to read; 0 is the finest");
  add_collision_flags(command, settings);
  command.flag("--barrier", settings.barrier, "Fence the edges where the floor ends");
  add_edit_flags(command, settings.edits, request.edit_files, &request.scan.edits_origin);
  command.path("--save-field", settings.field_path, "Also write the density field, as OpenVDB");
  command.name_setting("field_path", "--save-field");
  command.path("--save-sdf", request.sdf_path, "Also write the distance to the collision, as an OpenVDB level set");
  command.number("--sdf-voxel", "M", request.sdf_voxel_m, {0.0001, 100}, "The level set's voxel (default: the mesh's)");
  command.name_setting("sdf_path", "--save-sdf");
  command.name_setting("sdf_voxel_m", "--sdf-voxel");
  add_large_scan_flags(command, request);
  add_format_flag(command, request.format, "ply|obj|glb|lci");
  add_build_flags(command, request.build);
}

void add_info(Program& program) {
  Command& command = program.add("info", "Describe a splat scene or a point cloud",
                                 {"gscollide info scan.sog", "gscollide info city/lod-meta.json --level 2 --json"});
  auto& request = command.request<jobs::DescribeScene>();
  command.positionals("SCENE", request.inputs, "Splat files, point clouds or scene folders, read as one scene");
  command.number("--level", "N", request.level, {0, 63}, "Level of detail to read; 0 is the finest");
  add_frame_flags(command, request.frame);
  add_kind_flag(command, request.kind, request.scan);
  add_scan_flags(command, request.scan);
  add_save_flag(command, request.scan);
}

void add_proof_flags(Command& command, jobs::CheckCollision& request) {
  command.positional("SCENE", request.scene, "A splat file, point cloud or scene folder");
  command.positional("MESH", request.mesh,
                     "PLY, OBJ, STL, FBX or glTF (default: <Name>.collision.ply beside the scene)", false);
  command.values("--with", "SCENE", request.more_scenes, "A further part of the scene");
  command.number("--level", "N", request.level, {0, 63}, "Level of detail to read; 0 is the finest");
  add_frame_flags(command, request.survey.up, request.survey.metres_per_unit);
  add_kind_flag(command, request.survey.kind, request.scan);
  add_scan_flags(command, request.scan);
  add_edit_flags(command, request.settings.edits, request.edit_files, &request.scan.edits_origin);
  command.flag("--barrier", request.settings.has_barrier, "The mesh has fences, though its header does not say so");
  command.flag("--mesh-as-stored", request.mesh_as_stored,
               "The mesh is in the scan's coordinates, even if it is a glTF");
  command.value("--start", "X,Y,Z", request.survey.start, "Stand only where one can walk to from here", point_of);
  command.value("--bounds", "X0,Y0,Z0,X1,Y1,Z1", request.survey.bounds, "Stand only inside this box", box_of);
  add_agent_flags(command, request.survey.agent);
  command.number("--rays", "N", request.settings.sightlines, {100, 1e7}, "How many sightlines to trace");
  command.number("--seed", "N", request.settings.seed, {0, UINT32_MAX}, "Chooses the sightlines");
  const auto budget = [&](const char* figure, const char* flag, const std::string& unit, double& value,
                          const char* help) {
    command.number(flag, unit, value, {0, unit == "PERCENT" ? 100 : 1e9}, std::string("Budget: ") + help);
    command.name_setting(std::string("budgets.") + figure, flag);
    command.before_run([&command, &request, figure, flag](const CommonFlags&) {
      if (command.is_given(flag)) request.budgets.strict.insert(figure);
    });
  };
  CheckBudgets& budgets = request.budgets;
  budget("offset_cm", "--max-offset", "CM", budgets.offset_cm, "median gap between mesh and splats");
  budget("shift_cm", "--max-shift", "CM", budgets.shift_cm, "displacement of the whole mesh");
  budget("phantom", "--max-phantom", "PERCENT", budgets.phantom, "sightlines that meet an invisible wall");
  budget("leak", "--max-leak", "PERCENT", budgets.leak, "sightlines that pass through a visible surface");
  budget("floor_cm", "--max-floor-offset", "CM", budgets.floor_cm, "median gap at the floor");
  budget("floor_holes", "--max-floor-holes", "PERCENT", budgets.floor_holes, "floor without collision");
  budget("largest_hole_m2", "--max-hole", "M2", budgets.largest_hole_m2, "the largest hole in the floor");
  budget("largest_phantom_m2", "--max-invisible-wall", "M2", budgets.largest_phantom_m2, "the largest invisible wall");
  budget("largest_leak_m2", "--max-missing-wall", "M2", budgets.largest_leak_m2, "the largest wall without collision");
  budget("backfaces", "--max-backfaces", "PERCENT", budgets.backfaces, "hits on the back of a triangle");
  command.name_setting("budgets.triangles", "--max-triangles");
  command.name_setting("budgets.defects", "--max-defects");
  command.number("--max-triangles", "N", budgets.triangles, {0, 1e12}, "Budget: triangles");
  command.number("--max-defects", "N", budgets.defects, {0, 1e12}, "Budget: faulty triangles and edges");
}

void add_check(Program& program) {
  Command& command =
      program.add("check", "Compare a collision mesh with its splats; exit 1 if it is over a budget",
                  {"gscollide check Flat.sog", "gscollide check Flat.sog edited.obj --max-floor-holes 0.5 --json"});
  add_proof_flags(command, command.request<jobs::CheckCollision>());
  command.junit_flag();
}

void add_preview(Program& program) {
  Command& command = program.add(
      "preview", "Draw the splats, their collision, the difference and a floor plan",
      {"gscollide preview Flat.sog -o flat.png", "gscollide preview Flat.sog edited.obj --look-at 2,5,0 -o door.png"});
  auto& request = command.request<jobs::PreviewCollision>();
  command.path("-o,--output", request.output, "The PNG to write (default: the mesh's name with .png)");
  command.overwrite_flag(request.overwrite_edited);
  command.number("--views", "N", request.picture.views, {1, 8}, "How many eye-level views");
  command.number("--view-width", "PIXELS", request.picture.view_width, {240, 1600}, "The width of each view");
  command.values("--look-at", "X,Y,Z", request.look_at, "Aim a view at this point of the scan", point_of);
  add_proof_flags(command, request);
}

void add_clip(Program& program) {
  Command& command = program.add("clip", "Cut a collision mesh, add to it, or convert it for an engine",
                                 {"gscollide clip Flat.collision.ply --remove-sphere 1,0,2,0.5 -o cut.ply",
                                  "gscollide clip Flat.collision.ply --edits edits.json --engine godot"});
  auto& request = command.request<jobs::ClipMesh>();
  command.positional("MESH", request.mesh, "A mesh: PLY, OBJ, STL, FBX or glTF");
  add_mesh_output_flags(command, request.output, "<Name>.clipped.<format>");
  add_edit_flags(command, request.edits, request.edit_files, &request.edits_origin);
  add_frame_flags(command, request.frame);
  add_build_flags(command, request.build);
}

void add_walk(Program& program) {
  Command& command = program.add(
      "walk", "Drive a capsule over a collision mesh, and report where it falls or sticks",
      {"gscollide walk Flat.collision.ply", "gscollide walk level.obj --up +y --routes 200 --navmesh nav.obj"});
  auto& request = command.request<jobs::WalkMesh>();
  command.positional("MESH", request.mesh, "A mesh: PLY, OBJ, STL, FBX or glTF");
  command.path("-o,--navmesh", request.navmesh, "Save the navigation mesh: .obj, .ply or .glb");
  command.overwrite_flag(request.overwrite_edited);
  command.value("--start", "X,Y,Z", request.start, "Where the player starts (default: the spawn)", point_of);
  command.number("--routes", "N", request.route_count, {0, 1e6}, "How many random routes to walk");
  command.number("--seed", "N", request.seed, {0, UINT32_MAX}, "Chooses the routes");
  command.repeatable("--route", "X,Y,Z,X2,Y2,Z2", "Walk this route, in the mesh's coordinates, and no random ones",
                     [&request](const std::string& text) {
                       const std::vector<double> numbers = numbers_of(text, 6);
                       request.routes.push_back({point_in(numbers, 0), point_in(numbers, 3)});
                     });
  command.path("--plan-on", request.plan_on, "Build the navigation mesh from this mesh, such as MESH before an edit");
  command.number("--max-stuck", "PERCENT", request.max_stuck_percent, {0, 100}, "Exit 1 if more routes get stuck");
  command.number("--min-walkable", "M2", request.min_walkable_m2, {0, 1e9}, "Exit 1 if less area can be walked");
  command.number("--max-escapes", "N", request.max_escapes, {0, 1e9},
                 "Exit 1 if a player can leave the world in more places");
  add_frame_flags(command, request.frame);
  add_agent_flags(command, request.agent);
  command.junit_flag();
}

}  // namespace

void add_kind_flag(Command& command, std::optional<SceneKind>& kind, jobs::ScanOptions& scan) {
  command.value("--as", "place|object|auto", kind, "Whether one walks in the scan, or it is one thing (default auto)",
                [](const std::string& text) {
                  const int choice = choice_of<int>(text, {"place", "object", "auto"});
                  return choice == 2 ? std::nullopt : std::optional(static_cast<SceneKind>(choice));
                });
  command.name_setting("kind", "--as");
  command.before_run([&](const CommonFlags&) {
    if (command.is_given("--as")) scan.given.insert("kind");
  });
}

void add_collision_flags(Command& command, CollisionSettings& settings) {
  command.number("--voxel", "M", settings.voxel_m, {1e-5, 100},
                 "Voxel size (default: 0.05 to 0.08, by the splats' size)");
  command.number("--tolerance", "M", settings.tolerance_m, {0, 100},
                 "How far simplification may stray near floors (default: a quarter voxel)");
  command.number("--max-triangles", "N", settings.max_triangles, {1, 4e9}, "A hard cap on the triangles");
  command.number("--min-opacity", "A", settings.min_opacity, {0, 1}, "Ignore fainter splats");
  command.option("--bounds", "X0,Y0,Z0,X1,Y1,Z1",
                 "Work within this box, in the file's coordinates (default: around the detail)",
                 [&settings](const std::string& text) {
                   settings.bounds = box_of(text);
                   // Unlike a check's, this box cuts the mesh, so a slip in it is worth stopping for.
                   const std::vector<double> ends = numbers_of(text, 6);
                   if (ends[0] > ends[3] || ends[1] > ends[4] || ends[2] > ends[5])
                     throw Error(ErrorKind::kUsage, "give the lowest corner, then the highest");
                 });
  command.value("--start", "X,Y,Z", settings.start,
                "Keep only what is seen from the floor that can be walked to from here", point_of);
  command.value("--spawn", "X,Y,Z[,HX,HY,HZ]", settings.spawn,
                "Start the player here, facing that way (default: on the main floor)", [](const std::string& text) {
                  const bool has_heading = std::count(text.begin(), text.end(), ',') > 2;
                  const std::vector<double> numbers = numbers_of(text, has_heading ? 6 : 3);
                  return Spawn{point_in(numbers, 0), has_heading ? point_in(numbers, 3) : Vec3{}};
                });
  command.flag("--keep-all", settings.keep_all, "Keep surfaces that can't be seen from any floor too");
  command.value("--stairs", "steps|ramps", settings.stairs,
                "Keep stairs as they are, or lay ramps over them (default steps)", [](const std::string& text) {
                  return choice_of<Stairs>(text, {"steps", "ramps"});
                });
  command.value("--fog", "pad|flatten|keep", settings.fog,
                "Lay foggy walls flat and pad their deepest fog, lay them wholly flat, or follow the fog (default pad)",
                [](const std::string& text) {
                  return choice_of<Fog>(text, {"pad", "flatten", "keep"});
                });
  add_agent_flags(command, settings.agent);
}

void add_scan_flags(Command& command, jobs::ScanOptions& scan) {
  command.value("--known-length", "X,Y,Z,X2,Y2,Z2,METRES", scan.known_length,
                "Set the unit from two points of the scan and their true distance", [](const std::string& text) {
                  const std::vector<double> numbers = numbers_of(text, 7);
                  // Only their distance counts, which floats would lose far from zero.
                  const Origin from{numbers[0], numbers[1], numbers[2]};
                  return jobs::KnownLength{{}, from.local({numbers[3], numbers[4], numbers[5]}), numbers[6]};
                });
  command.path("--cameras", scan.cameras, "The trainer's cameras: cameras.json, transforms.json, images.txt or .bin");
  command.off_switch("--no-settings", scan.use_settings, "Ignore <Name>.scan.json");
  command.name_setting("use_settings", "--no-settings");
  command.before_run([&](const CommonFlags&) {
    // The flags that can state their default, which must win over the file too.
    for (const auto& [key, flag] : {std::pair("up", "--up"),
                                    {"level", "--level"},
                                    {"min_opacity", "--min-opacity"},
                                    {"keep_all", "--keep-all"},
                                    {"barrier", "--barrier"},
                                    {"stairs", "--stairs"},
                                    {"fog", "--fog"},
                                    {"agent_radius_m", "--agent-radius"},
                                    {"agent_height_m", "--agent-height"},
                                    {"step_height_m", "--step-height"},
                                    {"max_slope_degrees", "--max-slope"}}) {
      if (command.is_given(flag)) scan.given.insert(key);
    }
  });
}

void add_scan_commands(Program& program) {
  add_generate(program);
  add_info(program);
  add_check(program);
  add_preview(program);
  add_clip(program);
  add_walk(program);
}

}  // namespace groundwork::cli
