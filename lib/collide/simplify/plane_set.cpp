#include "simplify/plane_set.h"

#include "tuning.h"

namespace groundwork::collide {

std::optional<PlaneSet> joined(PlaneSet a, const PlaneSet& b) {
  for (const std::uint32_t plane : b) {
    if (a.has(plane)) continue;
    if (a.count == a.numbers.size()) return std::nullopt;
    a.numbers[a.count++] = plane;
  }
  return a;
}

std::optional<std::uint32_t> shared_plane(const PlaneSet& a, const PlaneSet& b, const PlaneSet& c) {
  for (const std::uint32_t plane : a) {
    if (b.has(plane) && c.has(plane)) return plane;
  }
  return std::nullopt;
}

std::optional<Vec3> least_on(const PlaneSet& set, std::span<const Plane> planes, Vec3 origin,
                             const Quadric<float>& quadric) {
  if (set.count == 0) return quadric.least(kCollapsePull);
  // Each plane takes away one more direction, at right angles to those before.
  std::array<Vec3, 3> axes;
  Vec3 offset;
  for (std::uint32_t i = 0; i < set.count; ++i) {
    const Plane& plane = planes[set.numbers[i]];
    Vec3 across = plane.normal;
    for (std::uint32_t before = 0; before < i; ++before) across -= axes[before] * dot(across, axes[before]);
    const float sine = length(across);
    if (sine < kLeastCreaseSine) return std::nullopt;
    axes[i] = across / sine;
    offset -= axes[i] * ((plane.height_of(origin) + dot(offset, plane.normal)) / sine);
  }
  if (set.count == 3 || !(quadric.weight() > 0)) return offset;

  Quadric<float> q = quadric * (1 / quadric.weight());
  q.move_by(offset);
  const auto bend = [&](Vec3 a, Vec3 b) {
    return dot(a, {dot({q.xx, q.xy, q.xz}, b), dot({q.xy, q.yy, q.yz}, b), dot({q.xz, q.yz, q.zz}, b)});
  };
  const Vec3 slope{q.x, q.y, q.z};
  const Vec3 u = set.count == 2 ? cross(axes[0], axes[1]) : perpendicular(axes[0]);
  const float uu = bend(u, u) + kCollapsePull;
  if (set.count == 2) return offset - u * (dot(slope, u) / uu);
  const Vec3 v = cross(axes[0], u);
  const float uv = bend(u, v), vv = bend(v, v) + kCollapsePull;
  return offset - (u * (vv * dot(slope, u) - uv * dot(slope, v)) + v * (uu * dot(slope, v) - uv * dot(slope, u))) /
                      (uu * vv - uv * uv);
}

}  // namespace groundwork::collide
