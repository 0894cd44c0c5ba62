// The shapes that physics engines collide with.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "groundwork/mesh/mesh.h"

namespace groundwork {

struct BoxShape {
  Vec3 centre;
  Vec3 size;  // whole edges, along rotated_axes(rotation)
  Quat rotation;

  friend bool operator==(const BoxShape&, const BoxShape&) = default;
};

struct SphereShape {
  Vec3 centre;
  float radius = 0;

  friend bool operator==(const SphereShape&, const SphereShape&) = default;
};

struct CapsuleShape {
  Vec3 from, to;  // the centres of the caps, which differ
  float radius = 0;

  friend bool operator==(const CapsuleShape&, const CapsuleShape&) = default;
};

struct CylinderShape {
  Vec3 from, to;  // the centres of the ends, which differ
  float radius = 0;

  friend bool operator==(const CylinderShape&, const CylinderShape&) = default;
};

// Inside is where dot(normal, point) <= offset.
struct HullPlane {
  Vec3 normal;  // of unit length
  float offset = 0;

  friend bool operator==(const HullPlane&, const HullPlane&) = default;
};

struct HullShape {
  Mesh mesh;                      // closed, convex and facing outward, with no unused vertex
  std::vector<HullPlane> planes;  // one for each flat face
  // If it is set, the hull is a prism that stands in for this, wherever an engine has no cylinders.
  std::optional<CylinderShape> cylinder = std::nullopt;

  friend bool operator==(const HullShape&, const HullShape&) = default;
};

// Triangles as they are, which only a body that never moves can have.
struct MeshShape {
  Mesh mesh;

  friend bool operator==(const MeshShape&, const MeshShape&) = default;
};

using ShapeGeometry = std::variant<BoxShape, SphereShape, CapsuleShape, HullShape, MeshShape>;

struct Shape {
  ShapeGeometry geometry;
  std::string bone;  // the one that it follows, if any; the geometry is in the model's frame all the same

  friend bool operator==(const Shape&, const Shape&) = default;
};

struct HullLimits {
  std::size_t max_vertices = 32;  // 4 or more
  std::size_t max_planes = 64;    // 4 or more
};
inline constexpr HullLimits kNoHullLimits{~std::size_t{0}, ~std::size_t{0}};

// The most vertices with which any hull keeps to the limits.
constexpr std::size_t vertices_within(HullLimits limits) {
  return std::min(limits.max_vertices, limits.max_planes / 2 + 2);
}

// The convex hull of finite points; past the limits, that of those which stand out most. Empty if they are flat.
std::optional<HullShape> make_hull(std::span<const Vec3> points, HullLimits limits = kNoHullLimits);

// A prism of the cylinder's volume, with up to 16 sides. Empty if it is flat, or the limits allow fewer than 6.
std::optional<HullShape> make_prism(const CylinderShape& cylinder, HullLimits limits = {});

// Null if the shape does not stand in for one.
const CylinderShape* cylinder_of(const ShapeGeometry& geometry);

// "box", "sphere", "capsule", "hull" or "mesh".
const char* kind_name(const ShapeGeometry& geometry);

// Facing outward. A sphere or a capsule becomes a convex mesh within `limits`, with its vertices on the surface;
// but a sphere of 32 to 127 vertices has its faces there.
Mesh mesh_of(const ShapeGeometry& geometry, HullLimits limits = {});

Box bounds(const ShapeGeometry& geometry);

// `transform` may turn, mirror, move and scale evenly.
ShapeGeometry transformed(const ShapeGeometry& geometry, const Transform& transform);

}  // namespace groundwork
