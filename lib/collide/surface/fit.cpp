#include "surface/fit.h"

#include "parallel.h"
#include "surface/probes.h"

namespace groundwork::collide {
namespace {

// Lengths here are in voxels.
constexpr float kStandOff = 0.5f;  // a probe starts this far outside the surface
constexpr int kDeepestHalfVoxels = 16;

std::vector<Vec3> smooth_normals(const Mesh& mesh, const Rings& rings, int rounds) {
  std::vector<Vec3> normals(mesh.vertices.size()), next(normals.size());
  parallel_each(normals.size(), [&](std::size_t v) { normals[v] = rings.area_normal(mesh.vertices, v); });
  for (int round = 0; round < rounds; ++round) {
    parallel_each(normals.size(), [&](std::size_t v) {
      next[v] = normals[v];
      for (const Rings::Edge& edge : rings[v]) next[v] += normals[edge.from];
    });
    normals.swap(next);
  }
  parallel_each(normals.size(), [&](std::size_t v) {
    normals[v] = length(normals[v]) > 0 ? normalized(normals[v]) : Vec3{0, 0, 1};
  });
  return normals;
}

// Moves each vertex towards the middle of its neighbours: fully along the surface, and by `across` across it.
void relax(Mesh& mesh, const Rings& rings, std::span<const Vec3> normals, float along, float across) {
  std::vector<Vec3> moved(mesh.vertices.size());
  parallel_each(moved.size(), [&](std::size_t v) {
    const Vec3 at = mesh.vertices[v];
    Vec3 pull;
    for (const Rings::Edge& edge : rings[v]) pull += (mesh.vertices[edge.from] - at) + (mesh.vertices[edge.to] - at);
    pull = pull / (2.f * rings[v].size());
    moved[v] = at + pull * along + normals[v] * (dot(pull, normals[v]) * (across - along));
  });
  mesh.vertices.swap(moved);
}

// The blurred matter behind a vertex, from the field.
struct Body {
  float depth = 0;      // to where it ends
  float half_dark = 0;  // to where half of the light, or of its optical depth, is gone
  bool two_sided = false;
};

Body measure_body(const DensityField& field, float level, Vec3 at, Vec3 inward) {
  std::array<float, kDeepestHalfVoxels + 1> passed{};
  int steps = 0;
  float density = 0;
  for (bool inside = true; inside && steps < kDeepestHalfVoxels; ++steps) {
    density = field.at(nearest_int(at + inward * (0.5f * steps + 0.25f)));
    passed[steps + 1] = passed[steps] + std::abs(density) / 2;
    inside = density >= level || steps < 2;
  }
  const float target = std::min(0.69f, passed[steps] / 2);
  int step = 0;
  while (step + 1 < steps && passed[step + 1] < target) ++step;
  const float within = (target - passed[step]) / std::max(passed[step + 1] - passed[step], 1e-9f);
  return {0.5f * steps - 0.5f, 0.5f * (step + within), !is_solid(density, level)};
}

}  // namespace

std::vector<Vec3> fit_to_visible(Mesh& mesh, const Rings& rings, const DensityField& field, float level,
                                 std::span<const Gaussian> gaussians) {
  const std::size_t count = mesh.vertices.size();
  const float voxel_m = field.voxel_m();
  std::vector<Vec3> normals = smooth_normals(mesh, rings, 1);
  for (int i = 0; i < 1; ++i) relax(mesh, rings, normals, 0.7f, 0.5f);

  std::vector<Body> bodies(count);
  std::vector<Probe> probes(count);
  parallel_each(count, [&](std::size_t v) {
    Body& body = bodies[v] = measure_body(field, level, mesh.vertices[v] / voxel_m, -normals[v]);
    probes[v] = {mesh.vertices[v] + normals[v] * (kStandOff * voxel_m), -normals[v],
                 (kStandOff + std::min(body.depth + 0.25f, body.half_dark + 4)) * voxel_m};
  });
  const std::vector<Sounding> soundings =
      sound(gaussians, probes, to_vec3(field.blocks() * kBlockSide) * voxel_m, kLeafSide * voxel_m);

  // How far each vertex sinks, how much that is to be trusted, and how far it may.
  std::vector<float> sink(count), trust(count), most(count);
  parallel_each(count, [&](std::size_t v) {
    const Body& body = bodies[v];
    const Sounding& found = soundings[v];
    const float sure = std::min(1.f, found.opacity / 0.4f);
    const float guess = body.half_dark + 0.3f;
    const float seen = std::min(found.depth_m / voxel_m - kStandOff, body.half_dark + 1.2f);
    sink[v] = guess + (seen - guess) * sure - 0;
    float convex = 0;
    for (const Rings::Edge& edge : rings[v]) {
      const Vec3 apart = mesh.vertices[edge.from] - mesh.vertices[v];
      convex += dot(normals[edge.from] - normals[v], apart) / (dot(apart, apart) + 0.1f * voxel_m * voxel_m);
    }
    convex *= voxel_m / rings[v].size();
    sink[v] -= 0.7f * std::clamp(convex, 0.f, 0.5f);
    trust[v] = 0.05f + sure;
    const float middle = body.depth / 2 + (found.middle_m / voxel_m - kStandOff - body.depth / 2) * sure;
    most[v] = body.two_sided ? middle - 0.3f : kInfinity;
    sink[v] = std::min(sink[v], most[v]);
  });

  // Neighbours vote on each vertex's depth, each with the plane that it found.
  std::vector<float> next(count);
  for (int round = 0; round < 2; ++round) {
    parallel_each(count, [&](std::size_t v) {
      float sum = trust[v] * sink[v] * 1, weight = trust[v] * 1;
      for (const Rings::Edge& edge : rings[v]) {
        const std::uint32_t n = edge.from;
        const Vec3 between = normals[v] + normals[n];
        const float rise =
            dot(mesh.vertices[v] - mesh.vertices[n], between) / (voxel_m * std::max(0.5f, dot(between, normals[v])));
        sum += trust[n] * (sink[n] + rise);
        weight += trust[n];
      }
      next[v] = std::min(sum / weight, most[v] + 0.1f);
    });
    sink.swap(next);
  }
  parallel_each(count, [&](std::size_t v) { mesh.vertices[v] -= normals[v] * (sink[v] * voxel_m); });
  for (int i = 0; i < 1; ++i) relax(mesh, rings, normals, 0.6f, 0.2f);
  return smooth_normals(mesh, rings, 1);
}

}  // namespace groundwork::collide
