#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "groundwork/collide/survey.h"
#include "groundwork/core/progress.h"
#include "groundwork/mesh/edits.h"
#include "groundwork/mesh/spawn.h"

namespace groundwork {

// Whether flights of stairs stay as they were scanned, or get a ramp over their steps.
enum class Stairs { kSteps, kRamps };

// What becomes of a blank wall whose splats are a bank of fog. It is laid flat, with a pad wherever a player's eye
// would be in the fog; or it is laid wholly flat; or the mesh follows the fog.
enum class Fog { kPad, kFlatten, kKeep };

struct CollisionSettings : SurveySettings {
  std::optional<float> voxel_m;              // if absent, it follows the splats: 0.025 to 0.16 for a place
  std::optional<float> tolerance_m;          // of simplification; it grows with distance from standing places
  std::optional<std::size_t> max_triangles;  // a hard cap
  bool keep_all = false;                     // also surfaces that can't be seen from a standing place
  bool barrier = false;                      // fence the edges where the floor ends
  Edits edits;                               // applied last, in stored coordinates
  std::filesystem::path field_path;          // if set, the density field is written there as .vdb
  Stairs stairs = Stairs::kSteps;
  // Set down on the floor under it. If there is no room to stand there, one is chosen as if this were absent.
  std::optional<Spawn> spawn = {};
  Fog fog = Fog::kPad;
};

// What did not become collision.
struct LeftOut {
  std::size_t faint_splats = 0;
  std::size_t huge_splats = 0;     // sky and haze
  std::size_t outside_splats = 0;  // beyond the bounds
  std::size_t floaters = 0;        // islands of surface that touch nothing
};

struct StageTime {
  std::string stage;
  double seconds = 0;
};

struct Collision : Orientation {
  Mesh mesh;               // in the scene's stored coordinates, without degenerate triangles
  bool is_object = false;  // no floor was found, so the mesh is the closed outer surface
  // The unit that the lengths below, and those of the settings, were taken in. It is the suggested one, and not the
  // frame's, if none was given and 1 is far off, or if the frame's would leave nowhere to stand in a room.
  double working_metres_per_unit = 1;
  float voxel_m = 0;
  float tolerance_m = 0;  // larger than was asked if max_triangles took that
  double floor_m2 = 0;
  double sealed_m2 = 0;
  LeftOut left_out;
  std::vector<StageTime> stages;
  std::optional<Spawn> spawn = {};  // on open floor; an object has none
  std::size_t ramps = 0;            // the flights of stairs that got one
  std::size_t foggy_walls = 0;      // and ceilings, whose depth the splats leave in doubt
  std::size_t fog_pads = 0;
  std::size_t flattened_walls = 0;  // of the foggy ones, those that were mostly laid flat
};

// Gaussians to a density field, to marching cubes, to the visible surface, to few triangles. The same splats and
// settings give the same mesh on any number of threads. Throws as survey_scene does, kBadInput if there is no surface,
// kCheckFailed if the edits or the budget leave none, and kResource if the voxels are too small for the scene.
Collision generate_collision(const Splats& splats, const CollisionSettings& settings = {},
                             const Progress& progress = {});

// Text that differs whenever the settings, or the library's code, could give another mesh: for cache keys.
std::string fingerprint(const CollisionSettings& settings);

}  // namespace groundwork
