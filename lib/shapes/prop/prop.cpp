#include <tbb/parallel_for.h>

#include "errors.h"
#include "groundwork/core/components.h"
#include "misfit.h"
#include "needless.h"
#include "pieces/partition.h"
#include "pieces/polish.h"
#include "primitives.h"
#include "subject.h"
#include "voids.h"

namespace groundwork {
namespace {
using namespace shapes;

// Lengths are shares of the diagonal.
constexpr float kExact = 6e-4f;
constexpr float kDeepestSink = 0.006f, kSheetSink = 0.001f, kFirstStep = 0.004f;
constexpr std::size_t kDefaultMaxShapes = 32;
constexpr std::size_t kMostSearchedVertices = 5000, kSurfaceSamples = 16'000;
// What an artist would do. A shape has to bring the surface this much nearer on average, dents up to the loose
// tolerance are filled, and a primitive may fit somewhat worse than a hull.
constexpr float kShapePrice = 0.0075f;
constexpr float kLooseTolerance = 0.1f;
constexpr float kNarrowestKeptHole = 0.05f;
constexpr float kPrimitiveAllowance = 0.012f;
constexpr float kCylinderAllowance = 0.002f;  // where a tolerance or a cap was given

bool wants_few(const ShapeSettings& settings) {
  return settings.kind == ShapeKind::kAuto && !settings.tolerance_m && !settings.max_shapes;
}

class PropFitter {
 public:
  PropFitter(const Subject& subject, const ShapeSettings& settings, const Progress& progress)
      : subject_(subject),
        settings_(settings),
        progress_(progress),
        asked_tolerance_(wants_few(settings) ? kLooseTolerance : subject.tolerance_of(settings)),
        least_tolerance_(std::max(kExact, subject.thickness * 0.6f)),
        tolerance_(std::max(0.95f * asked_tolerance_, least_tolerance_)),
        sdf_(distance_field_of(subject, settings.up)),
        samples_(sample_surface(subject.mesh, kSurfaceSamples)) {
    const Vec3 up = normalized(subject.to_original.inverse().vector(settings.up.value_or(Vec3{0, 1, 0})));
    if (searches() && asked_tolerance_ > 0)
      sdf_.keep_open(find_passages(subject.mesh, up, wants_few(settings) ? kNarrowestKeptHole : asked_tolerance_));
  }

  // The search only estimates errors, so it may have to aim lower to really meet the tolerance.
  FittedShapes run() {
    FittedShapes fitted = attempt();
    for (int retry = 0; retry < 2 && searches() && tolerance_ > least_tolerance_; ++retry) {
      if (fitted.worst_error_m <= asked_tolerance_ ||
          fitted.shapes.size() >= settings_.max_shapes.value_or(kDefaultMaxShapes))
        break;
      tolerance_ = std::max(least_tolerance_, 0.8f * tolerance_);
      fitted = attempt();
    }
    return fitted;
  }

 private:
  bool searches() const { return settings_.kind == ShapeKind::kAuto || settings_.kind == ShapeKind::kDecompose; }
  // That to which pieces are cut, whatever they are then joined to.
  float fine_tolerance() const {
    return std::min(tolerance_, std::max(least_tolerance_, subject_.tolerance_of(settings_)));
  }

  FittedShapes attempt() const {
    FittedShapes fitted;
    for (ShapeGeometry& geometry : shapes()) fitted.shapes.push_back({std::move(geometry), {}});
    fitted.tolerance_m = asked_tolerance_;
    measure_errors(fitted, sdf_, samples_);
    return fitted;
  }

  std::vector<ShapeGeometry> shapes() const {
    const std::vector<Vec3>& points = subject_.mesh.vertices;
    switch (settings_.kind) {
      case ShapeKind::kBox:
        return {smallest_box(points, subject_.thickness)};
      case ShapeKind::kSphere:
        return {smallest_sphere(points, subject_.thickness)};
      case ShapeKind::kCapsule:
        return {smallest_capsule(points, subject_.thickness)};
      case ShapeKind::kCylinder:
        return {smallest_cylinder(points, settings_.hull, subject_.thickness)};
      case ShapeKind::kHull:
        return shapes_for({extreme_points(points, 0)});
      default:
        return without_needless(shapes_for(pieces()),
                                asked_tolerance_ > 0 ? std::min(tolerance_, kSheetSink + subject_.thickness) : 0, sdf_);
    }
  }

  std::vector<std::vector<Vec3>> pieces() const {
    const Mesh coarse = coarsened(subject_.mesh, kMostSearchedVertices);
    const Search search{coarse, sdf_, std::min<std::size_t>(vertices_within(settings_.hull), 48)};
    PartitionGoal goal{settings_.max_shapes.value_or(kDefaultMaxShapes), fine_tolerance(),
                       settings_.kind == ShapeKind::kAuto};
    if (wants_few(settings_)) {
      goal.price =
          kShapePrice * static_cast<float>(surface_area(solid_hull(coarse.vertices, {}, subject_.thickness).mesh));
      goal.loosest = tolerance_;
    }
    std::vector<std::vector<Vec3>> pieces;
    for (Part& part : partition(Patches(coarse), search, goal, progress_)) pieces.push_back(std::move(part.extremes));
    if (pieces.size() == 1) return {extreme_points(subject_.mesh.vertices, 0)};
    report_progress(progress_, "fill", 0.8f);
    fill_voids(pieces, fine_tolerance(), search);
    return pieces;
  }

  // A hull that let go of a thin sheet would leave a crack in it.
  bool is_on_sheet(Vec3 point) const {
    const Vec3 across = sdf_.read(point).gradient * (2 * kDeepestSink);
    return std::min(sdf_.at(point + across), sdf_.at(point - across)) > 0;
  }

  std::vector<float> deepest_sinks() const {
    const float usual = asked_tolerance_ > 0 ? std::min(tolerance_, kDeepestSink) : kDeepestSink;
    const float on_sheet = std::min(usual, kSheetSink);
    return mapped(samples_, [&](const SurfaceSample& sample) { return is_on_sheet(sample.point) ? on_sheet : usual; });
  }

  std::optional<ShapeGeometry> primitive_for(std::span<const Vec3> points) const {
    const Misfit of_hull = misfit_of(solid_hull(points, kNoHullLimits, subject_.thickness), sdf_);
    // A thin piece, such as a pipe's wall, would grow by much of itself.
    const float for_few = std::min(kPrimitiveAllowance, smallest(smallest_box(points, subject_.thickness).size) / 12);
    const auto is_near_hull = [&](const Misfit& misfit, float allowance) {
      return misfit.worst_bulge <= tolerance_ && misfit.cost - of_hull.cost <= allowance * of_hull.area;
    };
    std::optional<ShapeGeometry> best = primitive_within(fine_tolerance(), points, subject_.thickness, sdf_);
    if (!best && wants_few(settings_)) {
      best = primitive_within(tolerance_, points, subject_.thickness, sdf_);
      if (best && !is_near_hull(misfit_of(*best, sdf_), for_few)) best.reset();
    }
    if (vertices_within(settings_.hull) < HullLimits{}.max_vertices || asked_tolerance_ == 0) return best;
    const HullShape cylinder = smallest_cylinder(points, settings_.hull, subject_.thickness);
    const Misfit misfit = misfit_of(cylinder, sdf_);
    const bool is_better = !best || misfit.cost < 0.7f * misfit_of(*best, sdf_).cost - 1e-5f * sdf_.cell();
    if (is_better && is_near_hull(misfit, wants_few(settings_) ? for_few : kCylinderAllowance)) return cylinder;
    return best;
  }

  std::vector<ShapeGeometry> shapes_for(const std::vector<std::vector<Vec3>>& pieces) const {
    report_progress(progress_, "polish", 0.85f);
    const std::size_t max_vertices = vertices_within(settings_.hull);
    std::vector<ShapeGeometry> shapes(pieces.size());
    std::vector<std::optional<Misfit>> rough(pieces.size());  // of the hulls that polishing can improve
    tbb::parallel_for(std::size_t{0}, pieces.size(), [&](std::size_t i) {
      if (settings_.kind == ShapeKind::kAuto) {
        if (auto primitive = primitive_for(pieces[i])) return static_cast<void>(shapes[i] = *std::move(primitive));
      }
      const HullShape hull = solid_hull(pieces[i], settings_.hull, subject_.thickness);
      const Misfit misfit = misfit_of_hull(pieces[i], hull.mesh.vertices.size(), kExact / 4, sdf_, Care::kThorough);
      // One hull that holds the whole prop is what was asked for.
      const bool is_final = settings_.kind == ShapeKind::kHull ? misfit.shortfall <= kExact : misfit.worst() <= kExact;
      shapes[i] =
          is_final ? hull : solid_hull(pieces[i], {max_vertices, settings_.hull.max_planes}, subject_.thickness);
      if (!is_final) rough[i] = misfit;
    });

    PolishGoal goal{max_vertices, kFirstStep, true, deepest_sinks(), {}};
    std::vector<Polytope> polytopes;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      if (!rough[i]) continue;
      polytopes.emplace_back(mesh_of(shapes[i]));
      std::vector<Vec3>& pinned = goal.pinned.emplace_back();
      // Where the vertices fall far short, pinning would only hold the hull inside the surface.
      if (rough[i]->shortfall < kDeepestSink)
        std::copy_if(pieces[i].begin(), pieces[i].end(), std::back_inserter(pinned),
                     [&](Vec3 point) { return is_on_sheet(point); });
      goal.first_step = std::max(goal.first_step, rough[i]->shortfall / 5);
    }
    const std::size_t movable = polytopes.size();
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      if (!rough[i]) polytopes.emplace_back(mesh_of(shapes[i], kNoHullLimits));
    }
    polish(polytopes, movable, samples_, sdf_, goal);
    for (std::size_t i = 0, next = 0; i < shapes.size(); ++i) {
      if (rough[i]) shapes[i] = solid_hull(polytopes[next++].mesh().vertices, settings_.hull, subject_.thickness);
    }
    return shapes;
  }

  const Subject& subject_;
  const ShapeSettings& settings_;
  const Progress& progress_;
  float asked_tolerance_, least_tolerance_, tolerance_;
  SignedDistanceField sdf_;
  std::vector<SurfaceSample> samples_;
};

}  // namespace

FittedShapes fit_prop(const Mesh& mesh, const ShapeSettings& settings, const Progress& progress) {
  validate(settings);
  if (settings.kind == ShapeKind::kMesh) return {{{MeshShape{cleaned(mesh)}, {}}}, settings.tolerance_m.value_or(0)};
  report_progress(progress, "measure", 0);
  const Subject subject(mesh);
  FittedShapes fitted = restored(PropFitter(subject, settings, progress).run(), subject.to_original);
  fitted.tolerance_m = settings.tolerance_m.value_or(fitted.tolerance_m);
  return fitted;
}

}  // namespace groundwork
