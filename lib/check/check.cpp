#include "groundwork/check/check.h"

#include "sightline.h"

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

void add_holes(CheckReport& report, const std::vector<std::vector<Vec3>>& holes, std::size_t most_spots) {
  constexpr std::size_t kFewestPoints = 4;  // a capsule rolls over less
  const auto area_m2 = [](const std::vector<Vec3>& hole) {
    return hundredfold(hole.size() * kFloorStepM * kFloorStepM / 100);
  };
  report.largest_hole_m2 = holes.empty() ? 0 : area_m2(holes.front());
  for (const std::vector<Vec3>& hole : holes) {
    report.unsupported.insert(report.unsupported.end(), hole.begin(), hole.end());
    if (report.worst.size() < most_spots && hole.size() >= kFewestPoints) {
      report.worst.push_back({TroubleKind::kFloorHole, middle_point(hole), hole.size(), area_m2(hole)});
    }
  }
}

void add_crowds(CheckReport& report, const std::vector<Sightline>& views, TroubleKind kind, Test test,
                std::size_t most_spots) {
  std::vector<Vec3> faults, sound;
  for (const Sightline& line : views) {
    const float depth = kind == TroubleKind::kLeak ? line.seen.depth_50 : line.hit.depth;
    if (depth < line.ray.reach) ((line.*test)() ? faults : sound).push_back(line.ray.at(depth));
  }
  for (const RayTrouble& spot : find_crowds(faults, sound, kind, most_spots)) report.worst.push_back(spot);
}

}  // namespace

CheckReport check_collision(const TracedScene& scene, const std::vector<Vec3>& standing_places,
                            const CheckSettings& settings, const Progress& progress) {
  std::vector<Vec3> places = standing_places;
  for (Vec3& place : places) place = scene.to_z_up.point(place);

  report_progress(progress, "tracing sightlines", 0);
  const std::vector<Sightline> views =
      trace_all(scene, places.empty() ? rays_around(scene, settings) : rays_from_places(places, settings));
  const std::vector<Sightline> floor = trace_all(scene, rays_to_floor(places, settings));
  if (count_where(views, &Sightline::is_opaque) == 0) {
    throw Error(ErrorKind::kCheckFailed, "no ray meets an opaque surface in the scan, so the mesh cannot be checked");
  }
  CheckReport report;
  add_figures(report, views, floor);

  report_progress(progress, "looking for floor holes", 0.6f);
  if (!places.empty()) add_holes(report, find_floor_holes(scene, places), settings.spots_per_kind);
  add_crowds(report, views, TroubleKind::kPhantom, &Sightline::is_phantom, settings.spots_per_kind);
  add_crowds(report, views, TroubleKind::kLeak, &Sightline::is_leak, settings.spots_per_kind);
  add_crowds(report, views, TroubleKind::kBackface, &Sightline::is_backface, settings.spots_per_kind);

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
  compare("offset_cm", report.offset_cm, budgets.offset_cm);
  compare("shift_cm", report.shift_cm, budgets.shift_cm);
  compare("phantom", report.phantom, budgets.phantom);
  compare("leak", report.leak, budgets.leak);
  compare("floor_cm", report.floor_cm, budgets.floor_cm);
  compare("floor_holes", report.floor_holes, budgets.floor_holes);
  compare("largest_hole_m2", report.largest_hole_m2, budgets.largest_hole_m2);
  compare("backfaces", report.backfaces, budgets.backfaces);
  compare("triangles", report.triangles, budgets.triangles);
  compare(
      "defects",
      defects.degenerate_triangles + defects.duplicate_triangles + defects.non_manifold_edges + defects.flipped_edges,
      budgets.defects);
  return overruns;
}

}  // namespace groundwork
