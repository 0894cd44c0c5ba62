#pragma once

#include <embree3/rtcore.h>

#include <functional>

#include "groundwork/rays/tracers.h"

namespace groundwork {

// An Embree scene of one geometry.
class RayScene {
 public:
  // `fill` gives the new geometry its primitives.
  RayScene(RTCGeometryType type, RTCBuildQuality quality, RTCSceneFlags flags,
           const std::function<void(RTCGeometry)>& fill);

  // `context` may be the first member of a larger struct, for a geometry's own callbacks.
  RTCRayHit intersect(const Ray& ray, RTCIntersectContext& context) const;
  RTCScene handle() const { return scene_.get(); }

 private:
  std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_{nullptr, &rtcReleaseDevice};
  std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_{nullptr, &rtcReleaseScene};
};

std::shared_ptr<const RayScene> scene_of(const Mesh& mesh, RTCBuildQuality quality);

}  // namespace groundwork
