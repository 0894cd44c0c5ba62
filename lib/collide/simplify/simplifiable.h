#pragma once

#include "simplify/fans.h"
#include "simplify/plane_set.h"
#include "simplify/vertex_quadric.h"
#include "tuning.h"

namespace groundwork::collide {

// A mesh on its way to fewer triangles. Each vertex remembers the planes of all that it stands for.
struct Simplifiable {
  Mesh mesh;
  std::vector<VertexQuadric> quadrics;
  std::vector<Plane> planes = {};
  std::vector<PlaneSet> on_planes = {};  // by vertex; empty until planes are found

  void move(std::size_t vertex, Vec3 offset) {
    mesh.vertices[vertex] += offset;
    quadrics[vertex].move_by(offset);
  }
  // Gives `v` what both stand for, and moves it.
  void merge(std::uint32_t v, std::uint32_t w, Vec3 to) {
    VertexQuadric other = quadrics[w];
    other.move_by(to - mesh.vertices[w]);
    quadrics[v].move_by(to - mesh.vertices[v]);
    quadrics[v].merge(other);
    mesh.vertices[v] = to;
    if (!on_planes.empty()) on_planes[v] = joined(on_planes[v], on_planes[w]).value_or(on_planes[v]);
  }
  // A new vertex half way between two, which is on the planes that both are on.
  std::uint32_t add_middle(std::uint32_t v, std::uint32_t w);
  std::optional<std::uint32_t> plane_of(const Triangle& t) const {
    return on_planes.empty() ? std::nullopt : shared_plane(on_planes[t[0]], on_planes[t[1]], on_planes[t[2]]);
  }
  bool becomes_needle(std::uint32_t moved, const Fans::Wing& wing, Vec3 to) const {
    const Vec3 next = mesh.vertices[wing.next], last = mesh.vertices[wing.last], from = mesh.vertices[moved];
    const Vec3 before = cross(next - from, last - from), after = cross(next - to, last - to);
    const auto sides = [&](Vec3 tip) { return dot(next - tip, next - tip) + dot(last - tip, last - tip); };
    const float size = dot(after, after), span = sides(to) * sides(to);
    return size < kNeedleSine2 * span && size * sides(from) * sides(from) <= dot(before, before) * span;
  }
  // Whether a triangle at a vertex that moves neither turns over nor becomes a needle. One that is folded may unfold.
  // `set` names those of `all` planes that the vertex will be on.
  bool stays_sound(std::uint32_t moved, const Fans::Wing& wing, Vec3 to, std::span<const Plane> all,
                   const PlaneSet& set) const {
    // Pressing leaves triangles that lie along a crease, and they would hold each other there.
    if (becomes_needle(moved, wing, to) &&
        !(quadrics[moved].is_pressed && becomes_needle(moved, wing, mesh.vertices[moved])))
      return false;
    const Vec3 next = mesh.vertices[wing.next], last = mesh.vertices[wing.last], from = mesh.vertices[moved];
    const Vec3 before = cross(next - from, last - from), after = cross(next - to, last - to);
    const float size = dot(after, after), size_before = dot(before, before);
    if (const auto plane =
            set.count > 0 ? shared_plane(set, on_planes[wing.next], on_planes[wing.last]) : std::nullopt) {
      // A tunnel that was pressed flat can't unfold, and must shrink until it can be cut.
      const float was = dot(before, all[*plane].normal), is = dot(after, all[*plane].normal);
      return is > 0 || (quadrics[moved].is_pressed && was <= 0 && is >= std::min(was, -2 * kLargestFoldM2));
    }
    const float kept = dot(before, after);
    if (kept > 0 && kept * kept > kCosTurnedOver * kCosTurnedOver * size * size_before) return true;
    const Vec3 facing = quadrics[moved].facing + quadrics[wing.next].facing + quadrics[wing.last].facing;
    const float agrees = dot(facing, after);
    return agrees > 0 && agrees * agrees > kCosUnfolded2 * size * dot(facing, facing);
  }

  // Of two that have no planes yet.
  void append(const Simplifiable& other);
  void drop_unused_vertices();
};

}  // namespace groundwork::collide
