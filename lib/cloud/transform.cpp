#include "groundwork/cloud/point_cloud.h"

namespace groundwork {

PointCloud transformed(PointCloud cloud, const Transform& transform) {
  const Transform from_local = transform * translation_by(cloud.origin);
  cloud.origin = origin_for(
      cloud.size(), [&](std::size_t i) { return transformed(Origin{}.stored(cloud.positions[i]), from_local); });
  const Transform to_local = translation_by(-cloud.origin) * from_local;
  for (Vec3& position : cloud.positions) position = to_local.point(position);
  for (Vec3& normal : cloud.normals) normal = normalized(transform.vector(normal));
  return cloud;
}

}  // namespace groundwork
