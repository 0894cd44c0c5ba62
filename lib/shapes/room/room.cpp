#include <complex>

#include "attention.h"
#include "errors.h"
#include "groundwork/core/components.h"
#include "groundwork/core/frame.h"
#include "groundwork/core/text.h"
#include "panels.h"
#include "pieces/partition.h"
#include "pieces/polish.h"
#include "primitives.h"
#include "subject.h"

namespace groundwork {
namespace {
using namespace shapes;

constexpr float kUnitM = 1.5f;  // the size of furniture, which the search for pieces takes for its unit
constexpr float kDefaultToleranceM = 0.1f, kLeastToleranceM = 0.005f;
constexpr float kPanelThicknessM = 0.05f, kHullThicknessM = 0.02f;
constexpr float kLeastPanelM2 = 1;
constexpr float kLargestRoomM = 4000;  // beyond it, the distance field has cells as large as rooms
constexpr float kFirstStepM = 0.015f, kGroundSinkM = 0.025f;
constexpr float kLevelCosine = 0.8f;
constexpr std::size_t kDefaultMaxShapes = 1000;
constexpr std::size_t kMostNodes = 10'000'000;

// Centred, +z up, and with most walls along the axes.
Transform to_room_frame(const Mesh& mesh, Vec3 up) {
  const Transform upright = to_z_up_metres({normalized(up), 1 / kUnitM}) * make_transform(-bounds(mesh).centre());
  std::complex<double> heading;  // four times the angle, so that walls at right angles agree
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3 normal = upright.vector(area_normal(mesh, triangle));
    heading += std::polar<double>(std::hypot(normal.x, normal.y), 4 * std::atan2(normal.y, normal.x));
  }
  const auto half_angle = static_cast<float>(-std::arg(heading) / 8);
  return make_transform({}, {std::cos(half_angle), 0, 0, std::sin(half_angle)}) * upright;
}

// The outline of the ground in a piece, which its hull has to keep hold of, or holes would open.
std::vector<Vec3> ground_of(const Patches& patches, const SignedDistanceField& sdf) {
  std::vector<Vec3> corners;
  for (std::size_t i = 0; i < patches.size(); ++i) {
    const std::span<const Vec3> polygon = patches.polygon(i);
    const auto distance_at = [&](float height_m) { return sdf.at(polygon[0] + Vec3{0, 0, height_m / kUnitM}); };
    if (normalized(area_normal(polygon)).z < kLevelCosine || distance_at(-0.2f) > 0 || distance_at(-0.4f) > 0) continue;
    for (const Vec3 corner : polygon) corners.push_back(corner - Vec3{0, 0, kGroundSinkM / kUnitM});
  }
  return corners.empty() ? corners : extreme_points(corners, 0.002f / kUnitM);
}

std::vector<HullShape> polished_hulls(const std::vector<Part>& pieces, const Panels& panels,
                                      const SignedDistanceField& sdf, HullLimits limits, float thickness,
                                      float deepest_sink, bool meets_tolerance) {
  const std::vector<SurfaceSample> samples = sample_surface(panels.rest.triangles(), 100'000);
  PolishGoal goal{vertices_within(limits), kFirstStepM / kUnitM, false, {}, {}};
  for (const SurfaceSample& sample : samples)
    goal.deepest_sinks.push_back(sample.normal.z > kLevelCosine ? kGroundSinkM / kUnitM : deepest_sink);
  // Hulls let go of the surface only where that is the lesser evil.
  for (const Part& piece : pieces)
    goal.pinned.push_back(meets_tolerance ? piece.extremes : ground_of(piece.patches, sdf));
  std::vector<Polytope> polytopes;
  polytopes.reserve(pieces.size() + panels.boxes.size());
  for (const Part& piece : pieces)
    polytopes.emplace_back(solid_hull(piece.extremes, {goal.max_vertices, limits.max_planes}, thickness).mesh);
  for (const BoxShape& box : panels.boxes) polytopes.emplace_back(mesh_of(box));
  polish(polytopes, pieces.size(), samples, sdf, goal);
  std::vector<HullShape> hulls;
  for (std::size_t i = 0; i < pieces.size(); ++i)
    hulls.push_back(solid_hull(polytopes[i].mesh().vertices, limits, thickness));
  return hulls;
}

}  // namespace

FittedShapes fit_room(const Mesh& original, Vec3 up, const ShapeSettings& settings, const Progress& progress) {
  if (settings.kind != ShapeKind::kAuto && settings.kind != ShapeKind::kDecompose)
    return fit_prop(original, settings, progress);
  validate(settings);
  if (!(length(up) > 0)) throw Error(ErrorKind::kUsage, "up has no direction");
  report_progress(progress, "measure", 0);
  Mesh mesh = cleaned(original);
  const float least_thickness_m = least_thickness_at(bounds(mesh));
  if (const float size_m = largest(bounds(mesh).size()); size_m > kLargestRoomM) {
    throw Error(ErrorKind::kBadInput, "the place is " + to_text(size_m) + " m across, and shapes for a room need " +
                                          to_text(kLargestRoomM) + " m or less: check its unit, or fit it as a prop");
  }
  const Transform to_room = to_room_frame(mesh, up);
  mesh = transformed(std::move(mesh), to_room);
  const float tolerance_m = settings.tolerance_m.value_or(kDefaultToleranceM);
  const std::size_t max_shapes = settings.max_shapes.value_or(kDefaultMaxShapes);
  SignedDistanceField sdf(mesh, SignedDistanceField::Inside::kBehindFaces, 0.04f / kUnitM, kMostNodes);
  const Attention attention(mesh, sdf, kUnitM);
  sdf.weigh([&](Vec3 point) { return attention.at(point); });

  report_progress(progress, "panels", 0.05f);
  const float panel_tolerance_m = tolerance_m > 0 ? std::clamp(tolerance_m, kLeastToleranceM, 1.f) : kDefaultToleranceM;
  Panels panels =
      find_panels(mesh, sdf,
                  {panel_tolerance_m / kUnitM, std::max(kPanelThicknessM, least_thickness_m) / kUnitM,
                   kLeastPanelM2 / (kUnitM * kUnitM), max_shapes - std::max<std::size_t>(1, max_shapes / 2)});
  std::vector<Part> pieces;
  if (panels.rest.size() > 0) {
    const Search search{mesh, sdf, std::min<std::size_t>(vertices_within(settings.hull), 48)};
    // Half of the tolerance, since a doorway narrows from both sides.
    pieces =
        partition(panels.rest, search,
                  {max_shapes - panels.boxes.size(), std::max(tolerance_m / 2, kLeastToleranceM) / kUnitM, false, true},
                  progress);
  }

  report_progress(progress, "finish", 0.9f);
  FittedShapes fitted;
  for (const BoxShape& box : panels.boxes) {
    fitted.shapes.push_back(
        {settings.kind == ShapeKind::kAuto ? ShapeGeometry(box) : solid_hull(mesh_of(box).vertices, settings.hull, 0),
         {}});
  }
  for (HullShape& hull :
       polished_hulls(pieces, panels, sdf, settings.hull, std::max(kHullThicknessM, least_thickness_m) / kUnitM,
                      panel_tolerance_m / kUnitM, panels.boxes.size() + pieces.size() < max_shapes))
    fitted.shapes.push_back({std::move(hull), {}});
  measure_errors(fitted, sdf, sample_surface(mesh, 20'000));
  fitted = restored(std::move(fitted), to_room.inverse());
  fitted.tolerance_m = tolerance_m;
  return fitted;
}

// Walls face into a room, which gives it a negative volume. Open ground has more facing up than down, and little on it.
bool looks_like_room(const Mesh& mesh, Vec3 up) {
  constexpr double kSmallestRoomM3 = 6, kSmallestGroundM2 = 20, kMostClutterM = 1;
  const Vec3 centre = bounds(mesh).centre();
  up = normalized(up);
  double volume_m3 = 0, ground_m2 = 0;
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3 area = area_normal(mesh, triangle) / 2;
    const Vec3 middle =
        (mesh.vertices[triangle[0]] + mesh.vertices[triangle[1]] + mesh.vertices[triangle[2]]) / 3 - centre;
    volume_m3 += (dot(middle, area) - dot(middle, up) * dot(area, up)) / 2;
    ground_m2 += dot(area, up);
  }
  return volume_m3 < -kSmallestRoomM3 || (ground_m2 > kSmallestGroundM2 && volume_m3 < kMostClutterM * ground_m2);
}

}  // namespace groundwork
