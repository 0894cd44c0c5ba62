#include "edit/boundary.h"

namespace groundwork {
namespace {

double origin_to_segment(Vec3d a, Vec3d b) {
  const Vec3d along = b - a;
  const double share = dot(along, along) > 0 ? std::clamp(-dot(a, along) / dot(along, along), 0.0, 1.0) : 0;
  return length(a + along * share);
}

double origin_to_triangle(Vec3d a, Vec3d b, Vec3d c) {
  const Vec3d normal = cross(b - a, c - a);
  const bool over_the_face =
      dot(cross(a, b), normal) > 0 && dot(cross(b, c), normal) > 0 && dot(cross(c, a), normal) > 0;
  if (over_the_face) return std::abs(dot(a, normalized(normal)));
  return std::min({origin_to_segment(a, b), origin_to_segment(b, c), origin_to_segment(c, a)});
}

}  // namespace

double Boundary::least_distance(Vec3d a, Vec3d b, Vec3d c) const {
  if (is_flat()) return std::min({distance(a), distance(b), distance(c)});
  return origin_to_triangle(radial(a - origin_), radial(b - origin_), radial(c - origin_)) - radius_;
}

Vec3d Boundary::crossing(Vec3d inside, Vec3d outside) const {
  const Vec3d along = outside - inside;
  if (is_flat()) return inside + along * (distance(inside) / (distance(inside) - distance(outside)));
  const Vec3d start = radial(inside - origin_), step = radial(along);
  const double a = dot(step, step), half_b = dot(start, step), c = dot(start, start) - radius_ * radius_;
  return inside + along * std::clamp((std::sqrt(std::max(half_b * half_b - a * c, 0.0)) - half_b) / a, 0.0, 1.0);
}

std::vector<Boundary> boundaries_of(const Volume& volume) {
  if (const auto* sphere = std::get_if<SphereVolume>(&volume))
    return {Boundary::sphere(sphere->centre, sphere->radius)};
  if (const auto* cylinder = std::get_if<CylinderVolume>(&volume)) {
    const Vec3d from = cylinder->from, to = cylinder->to;
    return {Boundary::plane(from, from - to), Boundary::plane(to, to - from),
            Boundary::tube(from, to - from, cylinder->radius)};
  }
  const auto& box = std::get<BoxVolume>(volume);
  const std::array<Vec3, 3> axes = rotated_axes(box.rotation);
  std::vector<Boundary> faces;
  for (int axis = 0; axis < 3; ++axis) {
    for (const double side : {-1.0, 1.0}) {
      const Vec3d outward = normalized(Vec3d(axes[axis])) * side;
      faces.push_back(Boundary::plane(Vec3d(box.centre) + outward * (box.size[axis] / 2.0), outward));
    }
  }
  return faces;
}

Box box_around(const Volume& volume, double margin) {
  Vec3d centre, half;
  const auto sizes = [](Vec3d v) { return Vec3d{std::abs(v.x), std::abs(v.y), std::abs(v.z)}; };
  if (const auto* sphere = std::get_if<SphereVolume>(&volume)) {
    centre = sphere->centre;
    margin += sphere->radius;
  } else if (const auto* cylinder = std::get_if<CylinderVolume>(&volume)) {
    centre = (Vec3d(cylinder->from) + Vec3d(cylinder->to)) * 0.5;
    half = sizes(centre - cylinder->from);
    margin += cylinder->radius;
  } else {
    const auto& box = std::get<BoxVolume>(volume);
    centre = box.centre;
    for (int axis = 0; axis < 3; ++axis) half = half + sizes(rotated_axes(box.rotation)[axis]) * (box.size[axis] / 2.0);
  }
  half = half * 1.001 + Vec3d{1, 1, 1} * (margin + 1e-6 * (length(centre) + length(half) + margin));
  constexpr float kMost = std::numeric_limits<float>::max();
  return {max((centre - half).rounded(), {-kMost, -kMost, -kMost}),
          min((centre + half).rounded(), {kMost, kMost, kMost})};
}

}  // namespace groundwork
