#include "groundwork/check/check.h"

#include <tbb/parallel_for_each.h>

#include <atomic>

#include "groundwork/geometry/point_index.h"
#include "walls.h"

namespace groundwork {
using namespace check;
namespace {

using Test = bool (Sightline::*)() const;

std::size_t count_where(const std::vector<Sightline>& lines, Test test) {
  return std::count_if(lines.begin(), lines.end(), [&](const Sightline& line) { return (line.*test)(); });
}

// To two decimals, so that a budget is compared with the figure that is printed.
double hundredfold(double value) { return std::round(value * 1e4) / 100; }

std::optional<double> percent(std::size_t part, std::size_t whole) {
  if (whole == 0) return {};
  return hundredfold(static_cast<double>(part) / static_cast<double>(whole));
}

std::vector<float> sorted_offsets(const std::vector<Sightline>& lines) {
  std::vector<float> offsets;
  for (const Sightline& line : lines) {
    if (line.is_crisp()) offsets.push_back(line.offset_m());
  }
  std::sort(offsets.begin(), offsets.end());
  return offsets;
}

std::optional<double> median_cm(const std::vector<float>& sorted_m) {
  if (sorted_m.empty()) return {};
  return hundredfold(sorted_m[sorted_m.size() / 2]);
}

void add_figures(CheckReport& report, const std::vector<Sightline>& views, const std::vector<Sightline>& floor) {
  const std::vector<float> offsets = sorted_offsets(views);
  report.sightlines = views.size();
  report.offset_cm = median_cm(offsets);
  report.within_5cm =
      percent(std::upper_bound(offsets.begin(), offsets.end(), 0.05f) - offsets.begin(), offsets.size());
  report.phantom = percent(count_where(views, &Sightline::is_phantom), views.size());
  report.leak = percent(count_where(views, &Sightline::is_leak), count_where(views, &Sightline::is_opaque));
  report.floor_cm = median_cm(sorted_offsets(floor));
  report.floor_holes = percent(count_where(floor, &Sightline::is_leak), count_where(floor, &Sightline::is_opaque));
  report.backfaces = percent(count_where(views, &Sightline::is_backface) + count_where(floor, &Sightline::is_backface),
                             count_where(views, &Sightline::is_blocked) + count_where(floor, &Sightline::is_blocked));
}

void add_figures_in_the_open(CheckReport& report, const TracedScene& scene, const std::vector<Sightline>& views,
                             bool is_object) {
  constexpr float kOverhangDiagonals = 0.03f;
  const float overhang_m = is_object ? kOverhangDiagonals * length(scene.body.size()) : kCrispM;
  std::atomic<std::size_t> phantoms = 0, leaks = 0;
  tbb::parallel_for_each(views, [&](const Sightline& line) {
    if (line.is_phantom() && is_hit_in_the_open(scene, line)) ++phantoms;
    if (line.is_leak() && is_seen_in_the_open(scene, line, overhang_m)) ++leaks;
  });
  report.phantom_in_open = percent(phantoms, views.size());
  report.leak_in_open = percent(leaks, count_where(views, &Sightline::is_opaque));
}

// Returns the area of the largest.
double add_patches(CheckReport& report, const std::vector<std::vector<Vec3>>& patches, TroubleKind kind, float point_m2,
                   std::size_t most_spots) {
  // A capsule rolls over a smaller hole, and a hand's breadth of wall is noise.
  const std::size_t fewest_points = kind == TroubleKind::kFloorHole ? 4 : 10;
  const auto area_m2 = [&](const std::vector<Vec3>& patch) { return hundredfold(patch.size() * point_m2 / 100); };
  for (std::size_t i = 0; i < std::min(most_spots, patches.size()) && patches[i].size() >= fewest_points; ++i)
    report.worst.push_back({kind, middle_point(patches[i]), patches[i].size(), area_m2(patches[i])});
  return patches.empty() ? 0 : area_m2(patches.front());
}

float median_sparseness(const TracedScene& scene, const std::vector<Vec3>& places) {
  constexpr std::size_t kSamples = 1000;
  std::vector<float> values;
  for (std::size_t i = 0; i < places.size(); i += places.size() / kSamples + 1)
    values.push_back(sparseness_at(scene, places[i]));
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

void add_connected_faults(CheckReport& report, const TracedScene& scene, const Intentions& intentions,
                          std::size_t most) {
  const float sparseness = median_sparseness(scene, intentions.places());
  report.sparseness = sparseness;
  const auto holes = find_floor_holes(scene, intentions, sparseness);
  for (const auto& hole : holes) report.unsupported.insert(report.unsupported.end(), hole.begin(), hole.end());
  report.largest_hole_m2 = add_patches(report, holes, TroubleKind::kFloorHole, kFloorStepM * kFloorStepM, most);
  const WallFaults walls = find_wall_faults(scene, intentions, sparseness);
  report.largest_phantom_m2 = add_patches(report, walls.invisible, TroubleKind::kPhantom, kWallSampleM2, most);
  report.largest_leak_m2 = add_patches(report, walls.missing, TroubleKind::kLeak, kWallSampleM2, most);
}

// The resolution of an object's mesh follows its size, and its unit is rarely known.
float leeway_for_object(const TracedScene& scene) {
  constexpr float kUsualDiagonalM = 4;
  return std::max(1.f, length(scene.body.size()) / kUsualDiagonalM);
}

void add_crowds(CheckReport& report, const std::vector<Sightline>& views, TroubleKind kind, Test test,
                std::size_t most_spots) {
  std::vector<Vec3> faults, sound;
  for (const Sightline& line : views) {
    const float depth = kind == TroubleKind::kLeak ? line.seen.depth_50 : line.hit.depth;
    if (depth < line.ray.reach) ((line.*test)() ? faults : sound).push_back(line.ray.at(depth));
  }
  for (const RayTrouble& spot : find_crowds(faults, sound, kind, most_spots)) {
    const auto is_same = [&](const RayTrouble& known) {
      return known.kind == kind && known.area_m2 > 0 &&
             length(known.position - spot.position) < 1 + std::sqrt(known.area_m2) / 2;
    };
    const std::size_t listed = std::count_if(report.worst.begin(), report.worst.end(),
                                             [&](const RayTrouble& known) { return known.kind == kind; });
    if (listed < most_spots && std::none_of(report.worst.begin(), report.worst.end(), is_same))
      report.worst.push_back(spot);
  }
}

}  // namespace

CheckReport check_collision(const TracedScene& scene, const std::vector<Vec3>& standing_places,
                            const CheckSettings& settings, const Progress& progress) {
  const Intentions intentions(scene, settings, standing_places);
  const std::vector<Vec3>& places = intentions.places();
  if (places.empty() && !standing_places.empty())
    throw Error(ErrorKind::kCheckFailed, "the edits leave no floor to stand on, so the mesh cannot be checked");
  const float leeway = standing_places.empty() ? leeway_for_object(scene) : 1;

  report_progress(progress, "tracing sightlines", 0);
  const std::vector<Sightline> views = trace_all(
      scene, places.empty() ? rays_around(scene, settings) : rays_from_places(places, settings), intentions, leeway);
  const std::vector<Sightline> floor = trace_all(scene, rays_to_floor(places, settings), intentions, leeway);
  if (count_where(views, &Sightline::is_opaque) == 0) {
    throw Error(ErrorKind::kCheckFailed, "no ray meets an opaque surface in the scan, so the mesh cannot be checked");
  }
  CheckReport report;
  report.leeway = leeway;
  add_figures(report, views, floor);
  add_figures_in_the_open(report, scene, views, standing_places.empty());

  report_progress(progress, "looking for holes and invisible walls", 0.6f);
  if (!places.empty()) add_connected_faults(report, scene, intentions, settings.spots_per_kind);
  add_crowds(report, views, TroubleKind::kPhantom, &Sightline::is_phantom, settings.spots_per_kind);
  add_crowds(report, views, TroubleKind::kLeak, &Sightline::is_leak, settings.spots_per_kind);
  add_crowds(report, views, TroubleKind::kBackface, &Sightline::is_backface, settings.spots_per_kind);
  std::stable_sort(report.worst.begin(), report.worst.end(),
                   [](const RayTrouble& a, const RayTrouble& b) { return a.kind < b.kind; });

  report_progress(progress, "examining the mesh", 0.7f);
  const Vec3 shift = find_shift(scene.mesh, views);
  report.shift_cm = hundredfold(length(shift));
  report.triangles = scene.stored_mesh.triangles.size();
  report.defects = count_defects(scene.stored_mesh);

  const Transform to_stored = scene.to_z_up.inverse();
  report.shift = to_stored.vector(shift);
  for (RayTrouble& spot : report.worst) spot.position = to_stored.point(spot.position);
  for (Vec3& point : report.unsupported) point = to_stored.point(point);
  return report;
}

std::vector<Overrun> find_overruns(const CheckReport& report, const CheckBudgets& budgets) {
  std::vector<Overrun> overruns;
  const auto compare = [&](const char* figure, std::optional<double> value, std::optional<double> budget) {
    if (value && budget && *value > *budget) overruns.push_back({figure, *value, *budget});
  };
  const MeshDefects& defects = report.defects;
  const CheckBudgets usual;
  const auto is_lenient = [&](const char* figure, double CheckBudgets::*budget) {
    return budgets.*budget == usual.*budget && !budgets.strict.contains(figure);
  };
  const auto compare_grown = [&](const char* figure, std::optional<double> value, double CheckBudgets::*budget,
                                 double times) {
    compare(figure, value, is_lenient(figure, budget) ? hundredfold(budgets.*budget * times / 100) : budgets.*budget);
  };
  const auto compare_share = [&](const char* figure, std::optional<double> value, std::optional<double> in_open,
                                 double CheckBudgets::*budget) {
    if (!is_lenient(figure, budget) || !in_open || *in_open > budgets.*budget / 2)
      compare(figure, value, budgets.*budget);
  };
  compare_grown("offset_cm", report.offset_cm, &CheckBudgets::offset_cm, report.leeway);
  compare_grown("shift_cm", report.shift_cm, &CheckBudgets::shift_cm, report.leeway);
  compare_share("phantom", report.phantom, report.phantom_in_open, &CheckBudgets::phantom);
  compare_share("leak", report.leak, report.leak_in_open, &CheckBudgets::leak);
  compare("floor_cm", report.floor_cm, budgets.floor_cm);
  compare("floor_holes", report.floor_holes, budgets.floor_holes);
  compare_grown("largest_hole_m2", report.largest_hole_m2, &CheckBudgets::largest_hole_m2, report.sparseness);
  compare_grown("largest_phantom_m2", report.largest_phantom_m2, &CheckBudgets::largest_phantom_m2, report.sparseness);
  compare_grown("largest_leak_m2", report.largest_leak_m2, &CheckBudgets::largest_leak_m2, report.sparseness);
  compare("backfaces", report.backfaces, budgets.backfaces);
  compare("triangles", report.triangles, budgets.triangles);
  compare(
      "defects",
      defects.degenerate_triangles + defects.duplicate_triangles + defects.non_manifold_edges + defects.flipped_edges,
      budgets.defects);
  return overruns;
}

}  // namespace groundwork
