#include "mesh/measure.h"

#include <numeric>

#include "groundwork/core/random.h"
#include "groundwork/model/placing.h"
#include "mesh/samples.h"

namespace groundwork::lod {
namespace {

constexpr std::size_t kFewestProbes = 5000, kMostProbes = 15'000, kProbesInMotion = 1500, kSpots = 3000;
constexpr float kExact = 1e-5f;  // of the size
// Less than these passes for the same look: a tenth of the way from black to white, and 25 degrees.
constexpr float kVisibleContrast = 0.1f, kCosVisibleTurn = 0.9f;
constexpr float kSmallestPatch = 1e-3f, kPatchGrowth = 1.25f;  // of its radius, as a share of the model's size

Mesh tidied(const Mesh& source, const Transform& to_unit) {
  Mesh mesh = transformed(source, to_unit);
  std::erase_if(mesh.triangles, [&](const Triangle& triangle) { return length(area_normal(mesh, triangle)) == 0; });
  remove_unused_vertices(mesh);
  return mesh;
}

// A probe has to try every triangle whose box it lies in. Among the slivers of a fan those are many, so it gets fewer.
std::size_t probes_for(const Mesh& mesh) {
  constexpr double kMostTries = 5e5;
  double box_area = 1e-30;
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vec3 size = max(mesh.vertices[a], max(mesh.vertices[b], mesh.vertices[c])) -
                      min(mesh.vertices[a], min(mesh.vertices[b], mesh.vertices[c]));
    box_area += size.x * size.y + size.y * size.z + size.z * size.x;
  }
  const double affordable =
      std::clamp<double>(kMostTries * surface_area(mesh) / box_area, kProbesInMotion, kMostProbes);
  return std::min(std::max(mesh.triangles.size(), kFewestProbes), static_cast<std::size_t>(affordable));
}

}  // namespace

DistanceGauge::Probes::Probes(const Mesh& mesh, std::size_t count) {
  // Where probes have to be saved, so do vertices.
  const std::size_t step = count > kFewestProbes / 2 ? 1 : 1 + mesh.vertices.size() / kFewestProbes;
  for (std::size_t v = 0; v < mesh.vertices.size(); v += step) vertices.push_back(mesh.vertices[v]);
  for (const Sample& sample : sample_surface(mesh, count, false)) spread.push_back(sample.point);
}

DistanceGauge::DistanceGauge(const Mesh& original, std::size_t probes)
    : to_unit_(to_unit_size(bounds(original))),
      size_(length(bounds(original).size())),
      original_(tidied(original, to_unit_)),
      probes_(original_.mesh(), probes) {}

SurfaceError DistanceGauge::of(const Mesh& level) const {
  const SurfaceDistance surface(tidied(level, to_unit_));
  const Probes probes(surface.mesh(), probes_.spread.size() + 1);
  std::vector<float> spread;
  float largest = 0;
  for (const auto& [from, to] : {std::pair{&probes_, &surface}, {&probes, &original_}}) {
    // A level without area is as wrong as the model is large.
    for (const float distance : to->to(from->spread, kExact))
      largest = std::max(largest, spread.emplace_back(std::min(distance, 1.f)));
    for (const float distance : to->to(from->vertices, std::max(largest, kExact)))
      largest = std::max(largest, std::min(distance, 1.f));
  }
  if (spread.empty()) return {};
  const auto p99 = spread.begin() + spread.size() * 99 / 100;
  std::nth_element(spread.begin(), p99, spread.end());
  return {std::accumulate(spread.begin(), spread.end(), 0.0) / spread.size() * size_, *p99 * size_, largest * size_};
}

ErrorGauge::ErrorGauge(const Model& model, const Paints& paints)
    : model_(model),
      paints_(paints),
      box_(bounds(model.posed(model.geometry()))),
      look_(model.geometry(), model.instances(), paints, to_unit_size(box_)) {
  poses_.emplace_back(model.posed(model.geometry()), probes_for(look_.mesh()));
  for (const std::vector<Instance>& pose : model.animated_instances())
    poses_.emplace_back(posed(model.geometry(), pose), kProbesInMotion);
  for (const Sample& sample : sample_surface(look_.mesh(), kSpots, false)) {
    const Vec3 normal = normalized(area_normal(look_.mesh(), look_.mesh().triangles[sample.triangle]));
    if (!look_.is_blocked({sample.point + normal * 1e-4f, normal, 0.1f})) spots_.push_back({sample.point, normal});
  }
}

SurfaceError ErrorGauge::of(const Geometry& level) const {
  SurfaceError error = poses_.front().of(model_.posed(level));
  for (std::size_t i = 1; i < poses_.size(); ++i) {
    const SurfaceError moving = poses_[i].of(posed(level, model_.animated_instances()[i - 1]));
    error = {std::max(error.mean, moving.mean), std::max(error.p99, moving.p99), std::max(error.max, moving.max)};
  }
  error.look = look_error({level, model_.instances(), paints_, to_unit_size(box_)}, error.p99);
  return error;
}

SurfaceError ErrorGauge::of(const Model& level) const {
  SurfaceError error = poses_.front().of(level.posed(level.geometry()));
  const Paints paints = level.base_colours();
  error.look = look_error({level.geometry(), level.instances(), paints, to_unit_size(box_)}, error.p99);
  return error;
}

std::array<double, 2> ErrorGauge::picture_differences(const Geometry& one, const Geometry& other) const {
  constexpr int kRays = 6000;
  constexpr float kTurnContrast = 0.1f, kOutlineContrast = 0.5f;  // for a radian, and for a pixel that only one covers
  const auto look_of = [&](const Geometry& level) {
    return LookTracer(level, model_.instances(), paints_, to_unit_size(box_));
  };
  const std::array<LookTracer, 2> looks{look_of(one), look_of(other)};
  const Vec3 half = box_.size() / (2 * length(box_.size()));
  Random random(1);
  std::array<double, 2> sums{};
  for (int i = 0; i < kRays; ++i) {
    const Vec3 way = random.direction();
    const Vec3 target{half.x * random.uniform(-1, 1), half.y * random.uniform(-1, 1), half.z * random.uniform(-1, 1)};
    const Ray ray{target - way, way};
    const std::optional<Sight> was = look_.look(ray);
    for (std::size_t k = 0; k < looks.size(); ++k) {
      const std::optional<Sight> is = looks[k].look(ray);
      if (was && is) {
        sums[k] += contrast(was->colour, is->colour) + kTurnContrast * length(was->normal - is->normal);
      } else if (was || is) {
        sums[k] += kOutlineContrast;
      }
    }
  }
  return {sums[0] / kRays, sums[1] / kRays};
}

// The width of the widest round patch that looks different all over. `distance` is how far apart the surfaces may be.
double ErrorGauge::look_error(const LookTracer& level, double distance) const {
  const float size = length(box_.size()), cage = 1.5f * static_cast<float>(distance) / size + kSmallestPatch;
  const auto differs = [&](Vec3 point, Vec3 normal) {
    const Ray ray{point + normal * cage, -normal, 2 * cage};
    const std::optional<Sight> was = look_.look(ray), is = was ? level.look(ray) : std::nullopt;
    return is &&
           (contrast(was->colour, is->colour) > kVisibleContrast || dot(was->normal, is->normal) < kCosVisibleTurn);
  };
  float widest = 0;
  for (const auto& [point, normal, reach] : spots_) {
    if (!differs(point, normal)) continue;
    const Vec3 side = perpendicular(normal), other = cross(normal, side);
    const auto is_patch = [&, centre = point, way = normal](float radius) {
      // A spiral, so that the inside counts too.
      constexpr int kPoints = 12;
      for (int i = kPoints; i > 0; --i) {
        const float angle = 2.4f * static_cast<float>(i), out = radius * std::sqrt(static_cast<float>(i) / kPoints);
        if (!differs(centre + (side * std::cos(angle) + other * std::sin(angle)) * out, way)) return false;
      }
      return true;
    };
    while (widest < 1 && is_patch(std::max(widest * kPatchGrowth, kSmallestPatch)))
      widest = std::max(widest * kPatchGrowth, kSmallestPatch);
  }
  return 2.0 * widest * size;
}

}  // namespace groundwork::lod
