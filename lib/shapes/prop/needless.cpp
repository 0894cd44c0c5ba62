#include "needless.h"

#include "sampling.h"
#include "solid.h"

namespace groundwork::shapes {

std::vector<ShapeGeometry> without_needless(std::vector<ShapeGeometry> shapes, float margin,
                                            const Clearance& clearance) {
  if (margin == 0) return shapes;
  std::vector<Solid> solids;
  solids.reserve(shapes.size());
  for (const ShapeGeometry& shape : shapes) solids.emplace_back(mesh_of(shape, kNoHullLimits));
  std::vector<bool> dropped(shapes.size());
  std::vector<ShapeGeometry> kept;
  for (std::size_t own = 0; own < shapes.size(); ++own) {
    const auto is_held = [&](Vec3 point) {
      for (std::size_t other = 0; other < solids.size(); ++other) {
        if (other != own && !dropped[other] && solids[other].height(point, margin) < margin &&
            (solids[other].height(point) <= 0 || solids[other].nearest(point).distance < margin))
          return true;
      }
      return false;
    };
    const std::vector<Vec3>& corners = solids[own].mesh().vertices;
    const std::vector<SurfaceSample> samples = sample_surface(solids[own].mesh(), 1000);
    const Vec3 centre = solids[own].box().centre();
    const auto is_spare = [&](Vec3 point) { return clearance.at_least(point) > margin || is_held(point); };
    dropped[own] = std::any_of(corners.begin(), corners.end(), is_held) &&
                   std::all_of(samples.begin(), samples.end(), [&](const SurfaceSample& sample) {
                     return is_spare(sample.point) && is_spare((sample.point + centre) / 2);
                   });
    if (!dropped[own]) kept.push_back(std::move(shapes[own]));
  }
  return kept;
}

}  // namespace groundwork::shapes
