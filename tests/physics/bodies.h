#pragma once

#include "groundwork/core/random.h"
#include "groundwork/physics/files.h"

namespace groundwork::test {

inline Body body_of(const std::vector<ShapeGeometry>& shapes, const std::string& json = "{}") {
  Body body;
  for (const ShapeGeometry& geometry : shapes) body.shapes.push_back({geometry, ""});
  apply_body_json(json, "test.body.json", body.properties);
  return body;
}

inline Quat random_turn(Random& random) {
  const Vec3 x = random.direction(), y = normalized(cross(x, random.direction()));
  return quat_from_axes({x, y, cross(x, y)});
}

// About a metre across, near the origin.
inline ShapeGeometry random_shape(Random& random) {
  const Vec3 centre = random.direction() * random.uniform(0, 0.6f);
  const auto side = [&] { return random.uniform(0.1f, 1); };
  switch (random.below(4)) {
    case 0:
      return BoxShape{centre, {side(), side(), side()}, random_turn(random)};
    case 1:
      return SphereShape{centre, side() / 2};
    case 2:
      return CapsuleShape{centre, centre + random.direction() * side(), side() / 3};
    default:
      std::vector<Vec3> points(12);
      for (Vec3& point : points) point = centre + random.direction() * 0.5f;
      return *make_hull(points);
  }
}

// By the definitions, and not through the code under test.
inline bool contains(const ShapeGeometry& geometry, Vec3 p) {
  if (const auto* sphere = std::get_if<SphereShape>(&geometry)) return length(p - sphere->centre) < sphere->radius;
  if (const auto* c = std::get_if<CapsuleShape>(&geometry)) {
    const Vec3 axis = c->to - c->from;
    return length(p - c->from - axis * std::clamp(dot(p - c->from, axis) / dot(axis, axis), 0.f, 1.f)) < c->radius;
  }
  if (const auto* box = std::get_if<BoxShape>(&geometry)) {
    const auto axes = rotated_axes(box->rotation);
    const auto within = [&](int i) { return std::abs(dot(p - box->centre, axes[i])) < box->size[i] / 2; };
    return within(0) && within(1) && within(2);
  }
  const auto& planes = std::get<HullShape>(geometry).planes;
  return std::all_of(planes.begin(), planes.end(),
                     [p](const HullPlane& plane) { return dot(plane.normal, p) < plane.offset; });
}

}  // namespace groundwork::test
