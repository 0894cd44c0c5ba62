#include <tbb/parallel_for.h>

#include <optional>

#include "groundwork/core/components.h"
#include "ray_scene.h"

namespace groundwork {
namespace {

constexpr float kMaxSigmas = 3, kFaintestAlpha = 1 / 255.0f, kDensestAlpha = 0.99f;

// One cache line.
struct alignas(64) Gaussian {
  Vec3 mean;
  std::array<Vec3, 3> to_unit;  // rows of the map that makes it a unit sphere
  float opacity;
  float reach_squared;  // in sigmas: beyond it the splat adds nothing. Negative if it never does
  std::array<std::uint16_t, 3> colour;
};
constexpr float kColourSteps = 4096;

Gaussian prepare(const Splats& splats, std::size_t i, const Transform& to_world, float scale) {
  Gaussian gaussian;
  gaussian.mean = to_world.point(splats.means[i]);
  gaussian.opacity = splats.opacities[i];
  gaussian.reach_squared = std::min(kMaxSigmas * kMaxSigmas, 2 * std::log(gaussian.opacity / kFaintestAlpha));
  const Vec3 sigma = splats.sigmas[i] * scale;
  // A disc needs some thickness to be divided by.
  const float thinnest = std::max(1e-4f * largest(sigma), 1e-7f);
  const std::array<Vec3, 3> axes = rotated_axes(splats.rotations[i]);
  for (int k = 0; k < 3; ++k) {
    gaussian.to_unit[k] = to_world.vector(axes[k]) / (scale * std::max(sigma[k], thinnest));
    const float channel = 0.5f + (splats.dc.empty() ? 0 : kShDegree0 * splats.dc[i][k]);
    gaussian.colour[k] = static_cast<std::uint16_t>(std::clamp(channel, 0.0f, 15.0f) * kColourSteps);
  }
  return gaussian;
}

// Embree leaves out a primitive whose bounds are NaN, as they are for a splat too faint to show.
void find_bounds(const RTCBoundsFunctionArguments* arguments) {
  const Gaussian& gaussian = static_cast<const Gaussian*>(arguments->geometryUserPtr)[arguments->primID];
  Vec3 variance;
  for (const Vec3 row : gaussian.to_unit) {
    const Vec3 axis = row / dot(row, row);
    variance += {axis.x * axis.x, axis.y * axis.y, axis.z * axis.z};
  }
  const Vec3 squared = variance * gaussian.reach_squared;
  const Vec3 half{std::sqrt(squared.x), std::sqrt(squared.y), std::sqrt(squared.z)};
  const Vec3 low = gaussian.mean - half, high = gaussian.mean + half;
  *arguments->bounds_o = {low.x, low.y, low.z, 0, high.x, high.y, high.z, 0};
}

struct Layer {
  float depth, alpha;
  std::uint32_t splat;

  bool operator<(const Layer& other) const { return depth != other.depth ? depth < other.depth : splat < other.splat; }
};

// The layers that a ray has met so far, nearest first. Once they hide what lies behind, the ray is shortened: further
// layers can only bring that depth closer.
struct Blend {
  RayContext context;
  Ray ray;
  float hidden_below;  // the share of light that may still pass
  float clear;         // the share that passes all the layers
  std::vector<Layer>* layers;

  void add(const Layer& layer, float& reach) {
    layers->push_back(layer);
    for (auto place = layers->end() - 1; place != layers->begin() && *place < *(place - 1); --place) {
      std::iter_swap(place, place - 1);
    }
    clear *= 1 - layer.alpha;
    // With a margin for rounding, which depends on the order in which the layers came.
    while (clear < 0.999f * hidden_below * (1 - layers->back().alpha)) {
      clear /= 1 - layers->back().alpha;
      layers->pop_back();
    }
    if (clear < 0.999f * hidden_below) reach = layers->back().depth;
  }
};

void intersect_gaussian(const RTCIntersectFunctionNArguments* arguments) {
  const Gaussian& gaussian = static_cast<const Gaussian*>(arguments->geometryUserPtr)[arguments->primID];
  Blend& blend = *reinterpret_cast<Blend*>(arguments->context);
  const auto to_unit = [&](Vec3 v) {
    return Vec3{dot(gaussian.to_unit[0], v), dot(gaussian.to_unit[1], v), dot(gaussian.to_unit[2], v)};
  };
  const Vec3 start = to_unit(blend.ray.origin - gaussian.mean), step = to_unit(blend.ray.direction);
  // The cross product keeps its precision where start + depth * step would cancel.
  const Vec3 moment = cross(start, step);
  const float step_squared = dot(step, step), moment_squared = dot(moment, moment);
  if (!(moment_squared <= gaussian.reach_squared * step_squared)) return;
  const float depth = -dot(start, step) / step_squared;
  float& reach = reinterpret_cast<RTCRayHit*>(arguments->rayhit)->ray.tfar;
  if (!(depth >= 0 && depth <= reach)) return;
  const float alpha = std::min(kDensestAlpha, gaussian.opacity * std::exp(-0.5f * moment_squared / step_squared));
  blend.add({depth, alpha, arguments->primID}, reach);
}

}  // namespace

struct SplatTracer::Data {
  std::vector<Gaussian> gaussians;
  std::optional<RayScene> scene;

  SplatSight trace(const Ray& ray, bool with_colour) const {
    thread_local std::vector<Layer> layers;
    layers.clear();
    Blend blend{{}, ray, with_colour ? 0.02f : 0.25f, 1, &layers};
    scene->intersect(ray, blend.context);

    SplatSight sight;
    float clear = 1;
    for (const Layer& layer : layers) {
      if (with_colour) {
        const auto& colour = gaussians[layer.splat].colour;
        sight.colour +=
            Vec3{1.0f * colour[0], 1.0f * colour[1], 1.0f * colour[2]} * (clear * layer.alpha / kColourSteps);
      }
      clear *= 1 - layer.alpha;
      if (clear <= 0.75f) sight.depth_25 = std::min(sight.depth_25, layer.depth);
      if (clear <= 0.5f) sight.depth_50 = std::min(sight.depth_50, layer.depth);
      if (clear <= 0.25f) sight.depth_75 = std::min(sight.depth_75, layer.depth);
      if (clear <= blend.hidden_below) break;
    }
    if (with_colour) sight.opacity = 1 - clear;
    return sight;
  }
};

SplatTracer::SplatTracer(const Splats& splats, const Transform& to_world) {
  const auto data = std::make_shared<Data>();
  const float scale = length(to_world.vector({1, 0, 0}));
  data->gaussians.resize(splats.size());
  tbb::parallel_for(std::size_t{0}, splats.size(),
                    [&](std::size_t i) { data->gaussians[i] = prepare(splats, i, to_world, scale); });
  data->scene.emplace(RTC_GEOMETRY_TYPE_USER, RTC_BUILD_QUALITY_MEDIUM, RTC_SCENE_FLAG_NONE, [&](RTCGeometry geometry) {
    rtcSetGeometryUserPrimitiveCount(geometry, splats.size());
    rtcSetGeometryUserData(geometry, data->gaussians.data());
    rtcSetGeometryBoundsFunction(geometry, find_bounds, nullptr);
    rtcSetGeometryIntersectFunction(geometry, intersect_gaussian);
  });
  data_ = data;
}

SplatSight SplatTracer::depths(const Ray& ray) const { return data_->trace(ray, false); }
SplatSight SplatTracer::look(const Ray& ray) const { return data_->trace(ray, true); }

}  // namespace groundwork
