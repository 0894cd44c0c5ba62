#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <functional>

#include "groundwork/rays/tracers.h"

namespace groundwork {

#if RTC_VERSION_MAJOR >= 4
using RayContext = RTCRayQueryContext;
#else
using RayContext = RTCIntersectContext;
#endif

// An Embree scene of one geometry.
class RayScene {
 public:
  // `fill` gives the new geometry its primitives.
  RayScene(RTCGeometryType type, RTCBuildQuality quality, RTCSceneFlags flags,
           const std::function<void(RTCGeometry)>& fill);

  // `context` may be the first member of a larger struct, for a geometry's own callbacks.
  RTCRayHit intersect(const Ray& ray, RayContext& context) const;
  RTCScene handle() const { return scene_.get(); }

 private:
  std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_{nullptr, &rtcReleaseDevice};
  std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_{nullptr, &rtcReleaseScene};
};

std::shared_ptr<const RayScene> scene_of(const Mesh& mesh, RTCBuildQuality quality);

}  // namespace groundwork
