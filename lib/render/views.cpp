#include "palette.h"
#include "panels.h"

namespace groundwork::render {
namespace {

class Lens {
 public:
  Lens(const Camera& camera, int width, int height) : eye_(camera.eye) {
    const Vec3 level = normalized(cross(camera.forward, {0, 0, 1}));
    right_ = (level == Vec3{} ? Vec3{1, 0, 0} : level) * (2 * camera.half_width / width);
    down_ = cross(camera.forward, right_);
    corner_ = camera.forward - right_ * (width / 2.0f) - down_ * (height / 2.0f);
  }

  Ray ray(float x, float y) const { return {eye_, normalized(corner_ + right_ * x + down_ * y)}; }

 private:
  Vec3 eye_, right_, down_, corner_;
};

float brightness(const Ray& ray, const MeshHit& hit) {
  const float facing = -dot(hit.normal, ray.direction);
  const float from_sun = dot(hit.normal, normalized({0.55f, 0.3f, 0.78f})) * (facing < 0 ? -1 : 1);
  return 0.72f + 0.16f * std::abs(facing) + 0.2f * from_sun;
}

Vec3 collision_colour(const Ray& ray, const MeshHit& hit, float range_m) {
  if (!hit) return kPanel;
  const Vec3 plain = dot(hit.normal, ray.direction) > 0 ? kBackFace : hit.normal.z > 0.707f ? kWalkable : kSteep;
  return mix(plain * brightness(ray, hit), kPanel, std::min(hit.depth / (3 * range_m), 0.6f));
}

Vec3 difference_colour(const Ray& ray, const SplatSight& seen, const MeshHit& hit, float range_m) {
  if (!hit) return seen.depth_75 < range_m ? colour_of_difference(-kInfinity) : kPanel;
  if (hit.depth > range_m && seen.depth_75 > range_m) return mix(kPanel, kSteep * brightness(ray, hit), 0.2f);
  // A fuzzy surface has no one depth: anywhere within it is right.
  const bool is_crisp = seen.depth_75 - seen.depth_25 < 0.1f;
  const float expected = is_crisp ? seen.depth_50 : std::clamp(hit.depth, seen.depth_25, seen.depth_75);
  const float in_front_m = (expected - hit.depth) * std::max(std::abs(dot(hit.normal, ray.direction)), 0.2f);
  return colour_of_difference(in_front_m) * (0.5f + 0.5f * brightness(ray, hit));
}

// Two rays a pixel each way. The edges of triangles show where neighbouring rays meet different ones.
Image render_collision(const TracedScene& scene, const Camera& camera, int width, int height) {
  const int across = 2 * width + 1, down = 2 * height + 1;
  const Lens lens(camera, width, height);
  std::vector<Vec3> colours(across * down);
  std::vector<std::uint32_t> triangles(colours.size());
  for_each_pixel(across, down, [&](int x, int y) {
    const Ray ray = lens.ray((x + 0.5f) / 2, (y + 0.5f) / 2);
    const MeshHit hit = scene.mesh.first_hit(ray);
    colours[y * across + x] = collision_colour(ray, hit, camera.range_m);
    triangles[y * across + x] = hit.triangle;
  });
  Image image(width, height);
  for_each_pixel(width, height, [&](int x, int y) {
    Vec3 sum;
    for (const int offset : {0, 1, across, across + 1}) {
      const int i = 2 * (y * across + x) + offset;
      const bool on_edge = triangles[i] != triangles[i + 1] || triangles[i] != triangles[i + across];
      sum += colours[i] * (on_edge ? 0.7f : 1);
    }
    image.at(x, y) = to_rgba(sum / 4);
  });
  return image;
}

}  // namespace

ViewImages render_view(const TracedScene& scene, const Camera& camera, int width, int height) {
  ViewImages images{{width, height}, render_collision(scene, camera, width, height), {width, height}};
  const Lens lens(camera, width, height);
  for_each_pixel(width, height, [&](int x, int y) {
    const Ray ray = lens.ray(x + 0.5f, y + 0.5f);
    const SplatSight seen = scene.splats.look(ray);
    images.splats.at(x, y) = to_rgba(seen.colour + kPanel * (1 - seen.opacity));
    images.difference.at(x, y) = to_rgba(difference_colour(ray, seen, scene.mesh.first_hit(ray), camera.range_m));
  });
  return images;
}

}  // namespace groundwork::render
