#include "needless.h"

#include "polytope.h"
#include "sampling.h"

namespace groundwork::shapes {

std::vector<ShapeGeometry> without_needless(std::vector<ShapeGeometry> shapes, float margin,
                                            const SignedDistanceField& sdf) {
  if (margin == 0) return shapes;
  const auto polytopes = mapped(shapes, [](const auto& shape) { return Polytope(mesh_of(shape, kNoHullLimits)); });
  std::vector<bool> dropped(shapes.size());
  std::vector<ShapeGeometry> kept;
  for (std::size_t own = 0; own < shapes.size(); ++own) {
    const auto is_held = [&](Vec3 point) {
      for (std::size_t other = 0; other < polytopes.size(); ++other) {
        if (other != own && !dropped[other] && polytopes[other].height(point, margin) < margin &&
            (polytopes[other].height(point) <= 0 || polytopes[other].nearest(point).distance < margin))
          return true;
      }
      return false;
    };
    const std::vector<Vec3>& corners = polytopes[own].mesh().vertices;
    const std::vector<SurfaceSample> samples = sample_surface(polytopes[own].mesh(), 1000);
    const Vec3 centre = polytopes[own].box().centre();
    const auto is_spare = [&](Vec3 point) { return sdf.at_least(point) > margin || is_held(point); };
    dropped[own] = std::any_of(corners.begin(), corners.end(), is_held) &&
                   std::all_of(samples.begin(), samples.end(), [&](const SurfaceSample& sample) {
                     return is_spare(sample.point) && is_spare((sample.point + centre) / 2);
                   });
    if (!dropped[own]) kept.push_back(std::move(shapes[own]));
  }
  return kept;
}

}  // namespace groundwork::shapes
