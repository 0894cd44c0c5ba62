#include "ray_scene.h"

#include <string>

#include "groundwork/core/error.h"

namespace groundwork {

RayScene::RayScene(RTCGeometryType type, RTCBuildQuality quality, RTCSceneFlags flags,
                   const std::function<void(RTCGeometry)>& fill) {
  const auto check = [this] {
    const RTCError error = rtcGetDeviceError(device_.get());
    if (error == RTC_ERROR_NONE && device_) return;
    const std::string cause = error == RTC_ERROR_OUT_OF_MEMORY ? "out of memory" : "error " + std::to_string(error);
    throw Error(ErrorKind::kResource, "cannot prepare for ray tracing: " + cause);
  };
  device_.reset(rtcNewDevice(nullptr));
  check();
  scene_.reset(rtcNewScene(device_.get()));
  const std::unique_ptr<RTCGeometryTy, decltype(&rtcReleaseGeometry)> geometry(rtcNewGeometry(device_.get(), type),
                                                                               &rtcReleaseGeometry);
  check();
  rtcSetSceneFlags(scene_.get(), flags);
  rtcSetSceneBuildQuality(scene_.get(), quality);
  rtcSetGeometryBuildQuality(geometry.get(), quality);
  fill(geometry.get());
  rtcCommitGeometry(geometry.get());
  rtcAttachGeometry(scene_.get(), geometry.get());
  rtcCommitScene(scene_.get());
  check();
}

RTCRayHit RayScene::intersect(const Ray& ray, RayContext& context) const {
  RTCRayHit query{};
  query.ray.org_x = ray.origin.x, query.ray.org_y = ray.origin.y, query.ray.org_z = ray.origin.z;
  query.ray.dir_x = ray.direction.x, query.ray.dir_y = ray.direction.y, query.ray.dir_z = ray.direction.z;
  query.ray.tfar = ray.reach;
  query.ray.mask = ~0u;
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  // Embree's behaviour is undefined for these.
  if (!(length(ray.origin) < 1e17f && is_finite(ray.direction) && ray.reach >= 0)) return query;
#if RTC_VERSION_MAJOR >= 4
  rtcInitRayQueryContext(&context);
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  arguments.context = &context;
  rtcIntersect1(scene_.get(), &query, &arguments);
#else
  rtcInitIntersectContext(&context);
  rtcIntersect1(scene_.get(), &context, &query);
#endif
  return query;
}

}  // namespace groundwork
