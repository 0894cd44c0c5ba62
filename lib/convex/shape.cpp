#include "groundwork/convex/shape.h"

#include <numbers>

#include "groundwork/convex/hull_builder.h"
#include "groundwork/geometry/boxes.h"

namespace groundwork {
namespace {

template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

Mesh box_mesh(const BoxShape& box) {
  const std::array<Vec3, 3> axes = rotated_axes(box.rotation);
  Mesh mesh;
  for (int corner = 0; corner < 8; ++corner) {
    Vec3 offset;
    for (int axis = 0; axis < 3; ++axis) offset += axes[axis] * (box.size[axis] * (corner >> axis & 1 ? 0.5f : -0.5f));
    mesh.vertices.push_back(box.centre + offset);
  }
  mesh.triangles = {{0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4},
                    {2, 6, 7}, {2, 7, 3}, {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}};
  return mesh;
}

Mesh hull_about(Vec3 centre, const std::vector<Vec3>& offsets) {
  HullBuilder builder;
  Mesh mesh{offsets, builder.build(offsets)};
  for (Vec3& vertex : mesh.vertices) vertex += centre;
  remove_unused_vertices(mesh);
  return mesh;
}

// Two poles and rings between them, each turned half a step from the last. `half_length` is 0 for a sphere.
Mesh round_mesh(Vec3 centre, Vec3 axis, float half_length, float radius, HullLimits limits) {
  constexpr float kPi = std::numbers::pi_v<float>;
  const int budget = static_cast<int>(std::min<std::size_t>(vertices_within(limits), 258));
  int rings = std::max(1, static_cast<int>(std::sqrt(0.37f * static_cast<float>(budget - 2))));
  if (half_length > 0 && budget >= 10) rings += rings % 2;
  int segments = (budget - 2) / rings;
  // Even, so that the mesh stays centred. A capsule's waist, which is most of it, takes the odd vertex from its caps.
  const bool widens_waist = half_length > 0 && rings == 4 && segments % 2 == 1 && 4 * segments + 4 <= budget;
  if (segments >= 4 && !widens_waist) segments -= segments % 2;
  const Vec3 across = perpendicular(axis), along = cross(axis, across);
  const float reach = half_length + radius;
  std::vector<Vec3> offsets{axis * reach, axis * -reach};
  for (int ring = 0; ring < rings; ++ring) {
    const int from_pole = std::min(ring, rings - 1 - ring) + 1;
    const bool has_waist = half_length > 0 && rings > 1;
    const float latitude = kPi * static_cast<float>(from_pole) / static_cast<float>(has_waist ? rings : rings + 1);
    const float height = (radius * std::cos(latitude) + (has_waist ? half_length : 0)) * (2 * ring < rings ? 1 : -1);
    const float twist = (rings + 1) / 2 % 2 == from_pole % 2 ? 0 : 0.5f;
    const int count = segments + (widens_waist && from_pole == 2);
    for (int i = 0; i < count; ++i) {
      const float angle = 2 * kPi * (static_cast<float>(i) + twist) / static_cast<float>(std::max(count, 3));
      offsets.push_back(axis * height +
                        (across * std::cos(angle) + along * std::sin(angle)) * (radius * std::sin(latitude)));
    }
  }
  return hull_about(centre, offsets);
}

// The 32 corners of an icosahedron and a dodecahedron, with the sphere's own bounds, for importers that measure those.
// Its faces then sink 1 % into the sphere, where those of 32 vertices on it would sink by 8 % or more.
Mesh coarse_sphere_mesh(const SphereShape& sphere) {
  constexpr float kPhi = std::numbers::phi_v<float>;
  const float reach = sphere.radius * std::sqrt(3.f) / kPhi;
  std::vector<Vec3> offsets;
  for (const auto [x, y, z] : {Vec3{1, 1, 1}, {0, 1 / kPhi, kPhi}, {0, kPhi, 1}}) {
    for (int signs = 0; signs < 8; ++signs) {
      const Vec3 v = normalized({signs & 1 ? -x : x, signs & 2 ? -y : y, signs & 4 ? -z : z}) * reach;
      offsets.insert(offsets.end(), {v, {v.y, v.z, v.x}, {v.z, v.x, v.y}});
    }
  }
  return hull_about(sphere.centre, offsets);
}

}  // namespace

std::optional<HullShape> make_prism(const CylinderShape& cylinder, HullLimits limits) {
  const std::size_t sides = std::min<std::size_t>(vertices_within(limits) / 2, 16);
  if (sides < 6) return std::nullopt;
  const float step = 2 * std::numbers::pi_v<float> / static_cast<float>(sides);
  const float reach = cylinder.radius * std::sqrt(step / std::sin(step));
  const Vec3 axis = normalized(cylinder.to - cylinder.from), across = perpendicular(axis), along = cross(axis, across);
  std::vector<Vec3> points;
  for (std::size_t side = 0; side < sides; ++side) {
    const float angle = step * (static_cast<float>(side) + 0.5f);
    const Vec3 offset = (across * std::cos(angle) + along * std::sin(angle)) * reach;
    points.insert(points.end(), {cylinder.from + offset, cylinder.to + offset});
  }
  std::optional<HullShape> hull = make_hull(points, limits);
  if (hull) hull->cylinder = cylinder;
  return hull;
}

const CylinderShape* cylinder_of(const ShapeGeometry& geometry) {
  const auto* hull = std::get_if<HullShape>(&geometry);
  return hull != nullptr && hull->cylinder ? &*hull->cylinder : nullptr;
}

const char* kind_name(const ShapeGeometry& geometry) {
  constexpr std::array kNames{"box", "sphere", "capsule", "hull", "mesh"};
  return kNames[geometry.index()];
}

Mesh mesh_of(const ShapeGeometry& geometry, HullLimits limits) {
  return std::visit(
      Overloaded{[](const BoxShape& box) { return box_mesh(box); },
                 [&](const SphereShape& s) {
                   const std::size_t most = vertices_within(limits);
                   return most >= 32 && most < 128 ? coarse_sphere_mesh(s)
                                                   : round_mesh(s.centre, {0, 1, 0}, 0, s.radius, limits);
                 },
                 [&](const CapsuleShape& c) {
                   const Vec3 half = (c.to - c.from) / 2;
                   const Vec3 axis = length(half) > 0 ? normalized(half) : Vec3{0, 1, 0};
                   return round_mesh(c.from + half, axis, length(half), c.radius, limits);
                 },
                 [](const HullShape& hull) { return hull.mesh; }, [](const MeshShape& shape) { return shape.mesh; }},
      geometry);
}

Box bounds(const ShapeGeometry& geometry) {
  return std::visit(Overloaded{[](const BoxShape& box) { return bounds(box_mesh(box)); },
                               [](const SphereShape& s) {
                                 return widened({s.centre, s.centre}, s.radius);
                               },
                               [](const CapsuleShape& c) {
                                 return widened({min(c.from, c.to), max(c.from, c.to)}, c.radius);
                               },
                               [](const auto& shape) { return bounds(shape.mesh); }},
                    geometry);
}

ShapeGeometry transformed(const ShapeGeometry& geometry, const Transform& transform) {
  if (transform == Transform{}) return geometry;
  const double exact_scale = std::abs(transform.scale());
  const auto scale = static_cast<float>(exact_scale);
  const auto turned = [&](Vec3 direction) { return normalized(transform.vector(direction) / scale); };
  return std::visit(
      Overloaded{
          [&](const BoxShape& box) -> ShapeGeometry {
            const std::array<Vec3, 3> axes = rotated_axes(box.rotation);
            const Vec3 x = turned(axes[0]), y = turned(axes[1]);
            return BoxShape{transform.point(box.centre), box.size * scale, quat_from_axes({x, y, cross(x, y)})};
          },
          [&](const SphereShape& s) -> ShapeGeometry {
            return SphereShape{transform.point(s.centre), s.radius * scale};
          },
          [&](const CapsuleShape& c) -> ShapeGeometry {
            return CapsuleShape{transform.point(c.from), transform.point(c.to), c.radius * scale};
          },
          [&](const HullShape& hull) -> ShapeGeometry {
            HullShape moved{transformed(hull.mesh, transform), hull.planes};
            for (HullPlane& plane : moved.planes) {
              plane.normal = turned(plane.normal);
              plane.offset = static_cast<float>(plane.offset * exact_scale) + dot(plane.normal, transform.point({}));
            }
            if (const auto& was = hull.cylinder)
              moved.cylinder = {transform.point(was->from), transform.point(was->to), was->radius * scale};
            return moved;
          },
          [&](const MeshShape& shape) -> ShapeGeometry { return MeshShape{transformed(shape.mesh, transform)}; }},
      geometry);
}

}  // namespace groundwork
