#include "groundwork/rays/distance.h"

#include <tbb/parallel_for.h>

#include "groundwork/mesh/closest.h"
#include "ray_scene.h"

namespace groundwork {
namespace {

struct Search {
  const Mesh& mesh;
  Vec3 point;
  float near_enough;
  float distance = kInfinity;
  std::uint32_t triangle = 0;

  bool offer(std::uint32_t candidate) {
    const auto [a, b, c] = mesh.triangles[candidate];
    const float found =
        std::sqrt(closest_on_triangle(point, {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]}).distance_squared);
    if (!(found < distance)) return false;
    distance = found;
    triangle = candidate;
    return true;
  }
};

bool offer_triangle(RTCPointQueryFunctionArguments* arguments) {
  Search& search = *static_cast<Search*>(arguments->userPtr);
  if (!search.offer(arguments->primID)) return false;
  arguments->query->radius = search.distance < search.near_enough ? 0 : search.distance;
  return true;
}

}  // namespace

SurfaceDistance::SurfaceDistance(Mesh mesh) : mesh_(std::move(mesh)), scene_(scene_of(mesh_, RTC_BUILD_QUALITY_LOW)) {}

std::vector<float> SurfaceDistance::to(std::span<const Vec3> points, float near_enough) const {
  constexpr std::size_t kBatch = 2048;
  std::vector<float> distances(points.size(), kInfinity);
  if (mesh_.triangles.empty()) return distances;
  tbb::parallel_for(std::size_t{0}, points.size(), kBatch, [&](std::size_t first) {
    std::uint32_t last_found = 0;
    for (std::size_t i = first; i < std::min(points.size(), first + kBatch); ++i) {
      Search search{mesh_, points[i], near_enough};
      search.offer(last_found);
      RTCPointQuery query{points[i].x, points[i].y, points[i].z, 0, search.distance};
      RTCPointQueryContext context;
      rtcInitPointQueryContext(&context);
      if (search.distance >= near_enough) rtcPointQuery(scene_->handle(), &query, &context, offer_triangle, &search);
      distances[i] = search.distance;
      last_found = search.triangle;
    }
  });
  return distances;
}

}  // namespace groundwork
