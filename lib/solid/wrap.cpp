#include "kernel.h"
// The wrap's header needs the kernel first.
#include <CGAL/Surface_mesh.h>
#include <CGAL/alpha_wrap_3.h>

namespace groundwork::solid {

Mesh alpha_wrap(const Mesh& mesh, const WrapSettings& settings) {
  if (!(settings.alpha > 0 && settings.offset > 0 && std::isfinite(settings.alpha + settings.offset)))
    throw Error(ErrorKind::kUsage, "a wrap's alpha and offset must be above 0");
  std::vector<Kernel::Point_3> points(mesh.vertices.size());
  std::transform(mesh.vertices.begin(), mesh.vertices.end(), points.begin(), point_of);
  std::vector<Triangle> triangles = mesh.triangles;
  std::erase_if(triangles, [&](const Triangle& triangle) { return triangle_of(mesh, triangle).is_degenerate(); });
  if (triangles.empty()) return {};

  CGAL::Surface_mesh<Kernel::Point_3> surface;
  CGAL::alpha_wrap_3(points, triangles, settings.alpha, settings.offset, surface);
  surface.collect_garbage();
  Mesh wrap;
  for (const Kernel::Point_3& point : surface.points())
    wrap.vertices.push_back(
        {static_cast<float>(point.x()), static_cast<float>(point.y()), static_cast<float>(point.z())});
  for (const auto face : surface.faces()) {
    const auto edge = surface.halfedge(face);
    wrap.triangles.push_back({surface.source(edge), surface.target(edge), surface.target(surface.next(edge))});
  }
  return wrap;
}

}  // namespace groundwork::solid
