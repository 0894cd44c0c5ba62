#include "mesh/measure.h"

#include <numeric>

#include "mesh/samples.h"

namespace groundwork::lod {
namespace {

Mesh tidied(const Mesh& source, const Transform& to_unit) {
  Mesh mesh = transformed(source, to_unit);
  std::erase_if(mesh.triangles, [&](const Triangle& triangle) { return length(area_normal(mesh, triangle)) == 0; });
  remove_unused_vertices(mesh);
  return mesh;
}

}  // namespace

ErrorGauge::Probes::Probes(const Mesh& mesh) : vertices(mesh.vertices) {
  for (const Sample& sample : sample_surface(mesh, 15'000, false)) spread.push_back(sample.point);
}

ErrorGauge::ErrorGauge(const Mesh& original)
    : to_unit_(to_unit_size(bounds(original))),
      size_(length(bounds(original).size())),
      original_(tidied(original, to_unit_)),
      probes_(original_.mesh()) {}

SurfaceError ErrorGauge::of(const Mesh& level) const {
  const SurfaceDistance surface(tidied(level, to_unit_));
  const Probes probes(surface.mesh());
  std::vector<float> spread;
  float largest = 0;
  for (const auto& [from, to] : {std::pair{&probes_, &surface}, {&probes, &original_}}) {
    // A level without area is as wrong as the model is large.
    for (const float distance : to->to(from->spread))
      largest = std::max(largest, spread.emplace_back(std::min(distance, 1.f)));
    for (const float distance : to->to(from->vertices, largest)) largest = std::max(largest, std::min(distance, 1.f));
  }
  if (spread.empty()) return {};
  const auto p99 = spread.begin() + spread.size() * 99 / 100;
  std::nth_element(spread.begin(), p99, spread.end());
  return {std::accumulate(spread.begin(), spread.end(), 0.0) / spread.size() * size_, *p99 * size_, largest * size_};
}

}  // namespace groundwork::lod
