#include <numbers>

#include "groundwork/core/error.h"
#include "groundwork/core/require.h"
#include "groundwork/mesh/clip.h"
#include "groundwork/mesh/repair.h"
#include "groundwork/mesh/vec3d.h"

namespace groundwork {
namespace {

constexpr int kSegments = 32;
constexpr float kPi = std::numbers::pi_v<float>;

void require_radius(float radius) { require(radius > 0 && std::isfinite(radius), "the radius must be above 0"); }

// Joins rings of `ring_size` vertices each, which run counter-clockwise about the way from the first to the last.
// The first and last ring must each be one point, repeated.
Mesh lofted(std::vector<Vec3> rings, std::uint32_t ring_size) {
  Mesh mesh{std::move(rings), {}};
  for (std::uint32_t a = 0; a + ring_size < mesh.vertices.size(); ++a) {
    const std::uint32_t b = a - a % ring_size + (a + 1) % ring_size;
    mesh.triangles.push_back({a, b, b + ring_size});
    mesh.triangles.push_back({a, b + ring_size, a + ring_size});
  }
  weld_vertices(mesh);
  remove_degenerate_triangles(mesh);
  return mesh;
}

void add_ring(std::vector<Vec3>& rings, Vec3 centre, Vec3 axis, float radius) {
  const Vec3 first = perpendicular(axis), second = cross(axis, first);
  for (int i = 0; i < kSegments; ++i) {
    const float angle = 2 * kPi * static_cast<float>(i) / kSegments;
    rings.push_back(centre + (first * std::cos(angle) + second * std::sin(angle)) * radius);
  }
}

Mesh surface(const BoxVolume& box) {
  Mesh cube;
  for (int corner = 0; corner < 8; ++corner) {
    const auto side = [corner](int bit) { return (corner & bit) != 0 ? 0.5f : -0.5f; };
    cube.vertices.push_back({side(1), side(2), side(4)});
  }
  cube.triangles = {{0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4},
                    {2, 6, 7}, {2, 7, 3}, {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}};
  return transformed(cube, make_transform(box.centre, box.rotation, box.size));
}

Mesh surface(const SphereVolume& sphere) {
  std::vector<Vec3> rings;
  for (int ring = 0; ring <= kSegments / 2; ++ring) {
    const float angle = 2 * kPi * static_cast<float>(ring) / kSegments;
    add_ring(rings, sphere.centre - Vec3{0, 0, sphere.radius * std::cos(angle)}, {0, 0, 1},
             ring == kSegments / 2 ? 0 : sphere.radius * std::sin(angle));
  }
  return lofted(std::move(rings), kSegments);
}

Mesh surface(const CylinderVolume& cylinder) {
  const Vec3 axis = normalized(Vec3d(cylinder.to) - Vec3d(cylinder.from)).rounded();
  std::vector<Vec3> rings;
  for (const float radius : {0.0f, cylinder.radius}) add_ring(rings, cylinder.from, axis, radius);
  for (const float radius : {cylinder.radius, 0.0f}) add_ring(rings, cylinder.to, axis, radius);
  return lofted(std::move(rings), kSegments);
}

}  // namespace

void validate(const Volume& volume) {
  if (const auto* box = std::get_if<BoxVolume>(&volume)) {
    const Quat q = box->rotation;
    require(is_finite(box->centre) && is_finite(box->size), "a box must be finite");
    require(box->size.x > 0 && box->size.y > 0 && box->size.z > 0, "each size must be above 0");
    require(std::abs(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z - 1) < 1e-4f,
            "the rotation must be a unit quaternion");
  } else if (const auto* sphere = std::get_if<SphereVolume>(&volume)) {
    require(is_finite(sphere->centre), "a sphere must be finite");
    require_radius(sphere->radius);
  } else {
    const auto& cylinder = std::get<CylinderVolume>(volume);
    require(is_finite(cylinder.from) && is_finite(cylinder.to), "a cylinder must be finite");
    require(cylinder.from != cylinder.to, "a cylinder's two ends must differ");
    require_radius(cylinder.radius);
  }
}

void validate(const SectionPlane& plane) {
  require(is_finite(plane.point) && is_finite(plane.normal), "a plane must be finite");
  require(plane.normal != Vec3{}, "the normal must not be zero");
}

Mesh surface_of(const Volume& volume) {
  validate(volume);
  Mesh mesh = std::visit([](const auto& shape) { return surface(shape); }, volume);
  require(std::all_of(mesh.vertices.begin(), mesh.vertices.end(), [](Vec3 v) { return is_finite(v); }),
          "the volume is too large");
  return mesh;
}

Quat rotation_from_degrees(Vec3 degrees) {
  const auto about = [degrees](int axis) {
    const double half = degrees[axis] * std::numbers::pi / 360;
    Vec3 part;
    part[axis] = static_cast<float>(std::sin(half));
    return Quat{static_cast<float>(std::cos(half)), part.x, part.y, part.z};
  };
  return about(2) * about(1) * about(0);
}

}  // namespace groundwork
