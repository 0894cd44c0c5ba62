#pragma once

#include "groundwork/model/model.h"

namespace groundwork {

// Where an instance puts one vertex of its primitive: by its joints, if it has a skin.
Transform placement_of(const Primitive& primitive, std::size_t vertex, const Instance& instance);

// The triangles of every instance in turn, in the world.
Mesh posed(const Geometry& geometry, const std::vector<Instance>& instances);

// A unit normal of a surface that `transform` moves.
inline Vec3 placed_normal(const Transform& transform, Vec3 normal) {
  const Vec3 x = transform.vector({1, 0, 0}), y = transform.vector({0, 1, 0}), z = transform.vector({0, 0, 1});
  const float scale = 1 / (length(x) + length(y) + length(z));  // the products below would overflow or vanish
  const Vec3 a = x * scale, b = y * scale, c = z * scale;
  const Vec3 turned = normalized(cross(b, c) * normal.x + cross(c, a) * normal.y + cross(a, b) * normal.z);
  return dot(cross(a, b), c) < 0 ? -turned : turned;
}

// Whether engines take a node of that name for collision or for a socket, and do not draw it.
bool is_helper_name(std::string_view name);
bool is_collision_name(std::string_view name);
// Whether Godot's importer reads one of these suffixes, such as "wheel", in the name.
bool has_godot_hint(std::string_view name, std::initializer_list<std::string> hints);

}  // namespace groundwork
