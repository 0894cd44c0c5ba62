#pragma once

#include <vector>

#include "groundwork/mesh/clip.h"
#include "groundwork/mesh/vec3d.h"

namespace groundwork {

// A plane, a sphere or an endless tube. Every clip volume is what lies inside a few of these.
class Boundary {
 public:
  static Boundary plane(Vec3d point, Vec3d outward) { return {point, normalized(outward), 0}; }
  static Boundary sphere(Vec3d centre, double radius) { return {centre, {}, radius}; }
  static Boundary tube(Vec3d point, Vec3d axis, double radius) { return {point, normalized(axis), radius}; }

  bool is_flat() const { return radius_ == 0; }
  double radius() const { return radius_; }

  // Negative inside.
  double distance(Vec3d point) const {
    return is_flat() ? dot(point - origin_, axis_) : length(radial(point - origin_)) - radius_;
  }
  // The least distance() of any point of a triangle.
  double least_distance(Vec3d a, Vec3d b, Vec3d c) const;
  // Where the segment between a point inside and one outside meets the boundary.
  Vec3d crossing(Vec3d inside, Vec3d outside) const;
  // The part of a vector that runs where a sphere or tube is curved.
  Vec3d radial(Vec3d vector) const { return vector - axis_ * dot(vector, axis_); }

 private:
  Boundary(Vec3d origin, Vec3d axis, double radius) : origin_(origin), axis_(axis), radius_(radius) {}

  Vec3d origin_, axis_;
  double radius_;
};

std::vector<Boundary> boundaries_of(const Volume& volume);

// A finite box around the volume, with `margin` and room for rounding to spare.
Box box_around(const Volume& volume, double margin);

}  // namespace groundwork
