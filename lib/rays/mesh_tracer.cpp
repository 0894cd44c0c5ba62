#include <cstring>

#include "ray_scene.h"

namespace groundwork {
namespace {

template <typename Row>
void copy_to_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, const std::vector<Row>& rows) {
  void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Row), rows.size());
  if (buffer != nullptr && !rows.empty()) std::memcpy(buffer, rows.data(), rows.size() * sizeof(Row));
}

}  // namespace

std::shared_ptr<const RayScene> scene_of(const Mesh& mesh, RTCBuildQuality quality) {
  return std::make_shared<RayScene>(
      RTC_GEOMETRY_TYPE_TRIANGLE, quality, RTC_SCENE_FLAG_ROBUST, [&](RTCGeometry geometry) {
        copy_to_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.vertices);
        copy_to_buffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
      });
}

MeshTracer::MeshTracer(const Mesh& mesh) : scene_(scene_of(mesh, RTC_BUILD_QUALITY_MEDIUM)) {}

MeshHit MeshTracer::first_hit(const Ray& ray) const {
  RayContext context;
  const RTCRayHit query = scene_->intersect(ray, context);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
  return {query.ray.tfar, normalized({query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z}), query.hit.primID};
}

}  // namespace groundwork
