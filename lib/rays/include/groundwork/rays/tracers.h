// Ray queries on meshes and on Gaussians. Queries may run on many threads at once, and give the same answers on any.
#pragma once

#include <cstdint>
#include <memory>

#include "groundwork/mesh/mesh.h"
#include "groundwork/splat/splats.h"

namespace groundwork {

// `direction` is a unit vector. A ray that starts further than 1e17 from the origin meets nothing.
struct Ray {
  Vec3 origin, direction;
  float reach = kInfinity;

  Vec3 at(float depth) const { return origin + direction * depth; }
};

struct MeshHit {
  float depth = kInfinity;  // infinite for a miss
  Vec3 normal;              // of unit length, on the triangle's counter-clockwise side
  std::uint32_t triangle = ~0u;

  explicit operator bool() const { return depth < kInfinity; }
};

class RayScene;

// Keeps its own copy of the triangles. No ray slips between neighbours. Throws kResource.
class MeshTracer {
 public:
  explicit MeshTracer(const Mesh& mesh);

  // On either side of a triangle.
  MeshHit first_hit(const Ray& ray) const;

 private:
  std::shared_ptr<const RayScene> scene_;
};

// What a ray shows when Gaussians are blended as a viewer blends them: each acts where it peaks along the ray, out to
// three sigmas. A depth is infinite if the opacity does not get that far within the ray's reach.
struct SplatSight {
  float depth_25 = kInfinity, depth_50 = kInfinity, depth_75 = kInfinity;  // where the opacity reaches that percentage
  Vec3 colour;                                                             // base colour, multiplied by `opacity`
  float opacity = 0;
};

// Keeps its own copy of the splats, 64 bytes each. Throws kResource.
class SplatTracer {
 public:
  // Rays are in the frame that `to_world` leads to. It may turn, move and scale evenly.
  explicit SplatTracer(const Splats& splats, const Transform& to_world = {});

  // Stops at 75 % opacity, and leaves colour and opacity at 0.
  SplatSight depths(const Ray& ray) const;
  // Goes on to 98 %. Splats without colour are grey.
  SplatSight look(const Ray& ray) const;

 private:
  struct Data;
  std::shared_ptr<const Data> data_;
};

}  // namespace groundwork
