#pragma once

#include "groundwork/convex/shape.h"
#include "groundwork/core/groups.h"
#include "groundwork/geometry/grid.h"
#include "groundwork/mesh/corners.h"

namespace groundwork::shapes {

// A convex shape as planes, for quick tests of many points.
class Polytope {
 public:
  explicit Polytope(Mesh convex);

  const Mesh& mesh() const { return mesh_; }
  const Box& box() const { return box_; }
  Vec3 normal(std::size_t triangle) const { return {x_[triangle], y_[triangle], z_[triangle]}; }

  // The most that the point stands over any face, which is no more than its distance. Any value from `enough` up may
  // come back for a point that is further.
  float height(Vec3 point, float enough = kInfinity) const;

  struct Nearest {
    float distance = kInfinity;  // to the surface
    std::size_t triangle = 0;
    Vec3 weights;
  };
  // For a point outside.
  Nearest nearest(Vec3 point) const;

 private:
  Mesh mesh_;
  Box box_;
  std::vector<float> x_, y_, z_, offsets_;  // padded to a whole number of lanes
};

// Finds the polytopes near a point. They must outlive it.
class PolytopeIndex {
 public:
  // `reach` is the largest margin that will be asked for.
  PolytopeIndex(std::span<const Polytope> polytopes, float reach);

  // Their numbers. Includes all that are within reach.
  std::span<const std::uint32_t> near(Vec3 point) const;
  // Whether any but `own` is within `margin` of the point.
  bool covers(Vec3 point, float margin, const Polytope* own = nullptr) const;

 private:
  Coord cell_of(Vec3 point) const;

  std::span<const Polytope> polytopes_;
  Box box_;
  Vec3 cells_per_unit_;
  int side_;
  Extent cells_{{side_, side_, side_}};
  Groups in_cell_;
};

}  // namespace groundwork::shapes
