// Compares a collision mesh with what a person sees of its scan. docs/check.md defines every figure.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "groundwork/core/progress.h"
#include "groundwork/mesh/edits.h"
#include "groundwork/mesh/repair.h"
#include "groundwork/rays/traced_scene.h"

namespace groundwork {

enum class TroubleKind { kFloorHole, kPhantom, kLeak, kBackface };

// Where several rays found the same fault.
struct RayTrouble {
  TroubleKind kind = TroubleKind::kFloorHole;
  Vec3 position;  // in stored coordinates
  std::size_t rays = 0;
  double area_m2 = 0;  // of a hole, or of an invisible or a missing wall; 0 for a crowd of sightlines
};

// The former name. walk.h has it too, so each keeps it in a namespace of its own.
inline namespace ray_trouble {
using TroubleSpot = RayTrouble;
}

// Shares are in percent. A figure is empty if no ray could measure it, such as the floor's for a scan of one object.
struct CheckReport {
  std::size_t triangles = 0, sightlines = 0;
  std::optional<double> offset_cm, within_5cm, phantom, leak, backfaces;
  std::optional<double> floor_cm, floor_holes, largest_hole_m2;
  // How far the mesh as a whole sits from where it fits best: as a length, and in stored coordinates.
  double shift_cm = 0;
  Vec3 shift;
  MeshDefects defects;
  std::vector<RayTrouble> worst;  // by kind, then the largest first
  std::vector<Vec3> unsupported;  // every floor point in a hole, in stored coordinates
  std::optional<double> largest_phantom_m2 = {}, largest_leak_m2 = {};  // connected, and in a player's way
  // Without the phantoms that have glass or leaves about them, and the leaks that only just miss the mesh.
  std::optional<double> phantom_in_open = {}, leak_in_open = {};
  double leeway = 1;      // what counts as near is this many times as far as in a room: an object may be of any size
  double sparseness = 1;  // how many times 10 cm the splats around the floors usually lie apart; from 1 to 4
};

struct CheckSettings {
  std::size_t sightlines = 40'000;
  std::uint64_t seed = 1;
  std::size_t spots_per_kind = 5;
  // What the mesh was made with, in stored coordinates. What they cut off or add is no fault.
  Edits edits = {};
  std::optional<Box> bounds = {};
  bool has_barrier = false;  // then all that is built like a fence is one; else only what nobody could stand behind
  bool has_ramps = false;    // then a slope with more of the mesh just under it is one
};

// `standing_places` are points on the floor about 10 cm apart, in stored coordinates. They must come from the scan, not
// from the mesh. Without any, the scan is taken for one object, and viewed from all around.
// Throws kCheckFailed if no ray meets anything opaque, as nothing could then be compared.
CheckReport check_collision(const TracedScene& scene, const std::vector<Vec3>& standing_places,
                            const CheckSettings& settings = {}, const Progress& progress = {});

// The highest value that passes, for each figure of the report.
struct CheckBudgets {
  double offset_cm = 5, floor_cm = 5, shift_cm = 10;
  double phantom = 4, leak = 5, floor_holes = 2, backfaces = 5;
  double largest_hole_m2 = 0.3;
  std::optional<std::size_t> triangles;
  std::optional<std::size_t> defects;  // degenerate and duplicate triangles, and non-manifold and flipped edges
  double largest_phantom_m2 = 0.4, largest_leak_m2 = 0.75;
  // A budget that is left at its default makes allowances: offset_cm and shift_cm grow with the report's leeway, the
  // areas with its sparseness, and phantom and leak fail only if half of their budget is in the open. Those that are
  // named here make none.
  std::set<std::string> strict = {};
};

struct Overrun {
  std::string figure;  // the name of its member in CheckBudgets
  double value = 0, budget = 0;
};

// Empty if the mesh passes.
std::vector<Overrun> find_overruns(const CheckReport& report, const CheckBudgets& budgets);

}  // namespace groundwork
