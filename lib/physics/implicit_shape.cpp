#include "implicit_shape.h"

#include "groundwork/mesh/corners.h"

namespace groundwork::physics {
namespace {

void clip(Interval& interval, double height, double slope) {
  if (slope > 0) interval.to = std::min(interval.to, -height / slope);
  if (slope < 0) interval.from = std::max(interval.from, -height / slope);
  if (slope == 0 && height > 0) interval = {};
}

// Where |offset + t * direction| <= radius.
Interval within_radius(Vec3 offset, Vec3 direction, double radius) {
  const double a = dot(direction, direction);
  if (a < 1e-12) return length(offset) <= radius ? Interval{-kInfinity, kInfinity} : Interval{};
  const double middle = -dot(offset, direction) / a, miss = length(offset + direction * static_cast<float>(middle));
  if (miss >= radius) return {};
  const double half = std::sqrt((radius * radius - miss * miss) / a);
  return {middle - half, middle + half};
}

Interval crossing_of_capsule(Vec3 from, Vec3 to, float radius, Vec3 origin, Vec3 direction) {
  const Vec3 axis = normalized(to - from), offset = origin - from;
  Interval tube;
  if (from != to) {
    tube = within_radius(offset - axis * dot(offset, axis), direction - axis * dot(direction, axis), radius);
    clip(tube, -dot(offset, axis), -dot(direction, axis));
    clip(tube, dot(origin - to, axis), dot(direction, axis));
  }
  Interval whole;
  for (const Interval part :
       {tube, within_radius(offset, direction, radius), within_radius(origin - to, direction, radius)}) {
    if (!part.empty()) whole = {std::min(whole.from, part.from), std::max(whole.to, part.to)};
  }
  return whole;
}

}  // namespace

ImplicitShape::ImplicitShape(const ShapeGeometry& geometry) : bounds_(groundwork::bounds(geometry)) {
  if (const auto* sphere = std::get_if<SphereShape>(&geometry)) {
    points_ = {sphere->centre, sphere->centre};
    radius_ = sphere->radius;
  } else if (const auto* capsule = std::get_if<CapsuleShape>(&geometry)) {
    points_ = {capsule->from, capsule->to};
    radius_ = capsule->radius;
  } else if (const auto* box = std::get_if<BoxShape>(&geometry)) {
    const auto axes = rotated_axes(box->rotation);
    for (int axis = 0; axis < 3; ++axis) {
      for (const Vec3 normal : {axes[axis], -axes[axis]}) {
        planes_.push_back({normal, dot(normal, box->centre) + box->size[axis] / 2});
      }
    }
    points_ = mesh_of(geometry).vertices;
    is_box_ = true;
  } else {
    planes_ = std::get<HullShape>(geometry).planes;
    points_ = std::get<HullShape>(geometry).mesh.vertices;
  }
}

Nearness ImplicitShape::nearness(Vec3 point) const {
  if (planes_.empty()) {
    const Vec3 axis = points_[1] - points_[0], offset = point - points_[0];
    const float span = dot(axis, axis);
    const Vec3 away = offset - axis * (span > 0 ? std::clamp(dot(offset, axis) / span, 0.f, 1.f) : 0);
    if (length(away) > 1e-6f * radius_) return {length(away) - radius_, normalized(away)};
    return {-radius_, span > 0 ? perpendicular(normalized(axis)) : Vec3{0, 0, 1}};
  }
  Nearness highest{-kInfinity, {}};
  Vec3 beyond;  // the faces of a box are at right angles, so their heights add up to the way from its nearest point
  for (const HullPlane& plane : planes_) {
    const float height = dot(plane.normal, point) - plane.offset;
    if (height > highest.distance) highest = {height, plane.normal};
    if (is_box_ && height > 0) beyond += plane.normal * height;
  }
  return length(beyond) > 0 ? Nearness{length(beyond), normalized(beyond)} : highest;
}

Interval ImplicitShape::crossing(Vec3 origin, Vec3 direction) const {
  if (planes_.empty()) return crossing_of_capsule(points_[0], points_[1], radius_, origin, direction);
  Interval interval{-kInfinity, kInfinity};
  for (const HullPlane& plane : planes_) {
    clip(interval, dot(plane.normal, origin) - plane.offset, dot(plane.normal, direction));
    if (interval.empty()) break;
  }
  return interval;
}

float ImplicitShape::support(Vec3 direction) const { return support_of(points_, direction) + radius_; }

}  // namespace groundwork::physics
