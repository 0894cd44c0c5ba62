#include "mesh/samples.h"

namespace groundwork::lod {

std::vector<Sample> sample_surface(const Mesh& mesh, std::size_t count, bool on_each) {
  const double area_each = surface_area(mesh) / count;
  std::vector<Sample> samples;
  double owed = 0.5, u = 0, v = 0;
  for (std::uint32_t t = 0; t < mesh.triangles.size() && area_each > 0; ++t) {
    const auto [a, b, c] = mesh.triangles[t];
    const double area = length(area_normal(mesh, mesh.triangles[t])) / 2;
    const int due = static_cast<int>(owed += area / area_each), here = std::max<int>(due, on_each);
    owed -= due;
    for (int i = 0; i < here; ++i) {
      // Strips of equal area along the triangle, and the golden ratio across it.
      u = std::sqrt((i + 0.5) / here);
      v = here == 1 ? 0.5 : std::fmod(v + 0.6180339887, 1.0);
      const Vec3 base = mesh.vertices[b] + (mesh.vertices[c] - mesh.vertices[b]) * static_cast<float>(v);
      samples.push_back({mesh.vertices[a] + (base - mesh.vertices[a]) * static_cast<float>(u),
                         static_cast<float>(on_each ? area / here : area_each), t});
    }
  }
  return samples;
}

}  // namespace groundwork::lod
