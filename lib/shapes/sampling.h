#pragma once

#include <utility>

#include "groundwork/mesh/corners.h"
#include "groundwork/mesh/mesh.h"

namespace groundwork::shapes {

// Halves a triangle across its longest side until the parts are no larger than `most_area`, and calls
// visit(centre, area) for each.
template <typename Visit>
void sample_evenly(Vec3 a, Vec3 b, Vec3 c, float area, float most_area, const Visit& visit) {
  if (!(area > most_area)) return visit((a + b + c) * (1.f / 3), area);
  const float ab = dot(b - a, b - a), bc = dot(c - b, c - b), ca = dot(a - c, a - c);
  if (bc > ab && bc >= ca) {
    std::swap(a, c);
  } else if (ca > ab) {
    std::swap(b, c);
  }
  const Vec3 middle = (a + b) * 0.5f;
  sample_evenly(a, middle, c, area / 2, most_area, visit);
  sample_evenly(middle, b, c, area / 2, most_area, visit);
}

template <typename Visit>
void sample_evenly(const Corners& corners, float most_area, const Visit& visit) {
  const auto [a, b, c] = corners;
  sample_evenly(a, b, c, length(cross(b - a, c - a)) / 2, most_area, visit);
}

struct SurfaceSample {
  Vec3 point;
  float area;
  Vec3 normal;  // 0 at a vertex
};

// About `count` points spread over the mesh, and its vertices, at which spikes end.
inline std::vector<SurfaceSample> sample_surface(const Mesh& mesh, std::size_t count) {
  const auto most_area = static_cast<float>(1.4 * surface_area(mesh) / static_cast<double>(count));
  std::vector<SurfaceSample> samples;
  float unsampled = 0;  // small triangles share a sample
  for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
    const Vec3 normal = normalized(area_normal(mesh, mesh.triangles[t]));
    sample_evenly(corners_of(mesh, t), most_area, [&](Vec3 point, float area) {
      if ((unsampled += area) >= most_area / 2) samples.push_back({point, std::exchange(unsampled, 0), normal});
    });
  }
  for (std::size_t v = 0; v < mesh.vertices.size(); v += 1 + mesh.vertices.size() / count)
    samples.push_back({mesh.vertices[v], most_area / 8, {}});
  return samples;
}

}  // namespace groundwork::shapes
