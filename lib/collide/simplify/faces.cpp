#include "simplify/faces.h"

#include "groundwork/core/groups.h"
#include "parallel.h"

namespace groundwork::collide {

std::vector<Face> faces_of(const Simplifiable& surface) {
  const Mesh& mesh = surface.mesh;
  const Groups at_vertex(mesh.vertices.size(), [&](const auto& add) {
    for (std::uint32_t t = 0; t < mesh.triangles.size(); ++t) {
      for (const std::uint32_t v : mesh.triangles[t]) add(v, t);
    }
  });
  std::vector<Face> faces(mesh.triangles.size());
  parallel_each(faces.size(), [&](std::size_t t) {
    const Triangle& triangle = mesh.triangles[t];
    const Vec3 normal = area_normal(mesh, triangle);
    Face& face = faces[t] = {normalized(normal), length(normal) / 2, 0, 0, {kNoTriangle, kNoTriangle, kNoTriangle}};
    float edge_m = 0;
    for (int i = 0; i < 3; ++i) {
      edge_m += surface.quadrics[triangle[i]].edge_m / 3;
      face.tolerance_m += surface.quadrics[triangle[i]].tolerance_m() / 3;
      for (const std::uint32_t other : at_vertex[triangle[i]]) {
        const Triangle& corners = mesh.triangles[other];
        if (other != t && std::find(corners.begin(), corners.end(), triangle[(i + 1) % 3]) != corners.end())
          face.beside[i] = other;
      }
    }
    face.area = face.area_m2 / (edge_m * edge_m);
  });
  return faces;
}

}  // namespace groundwork::collide
