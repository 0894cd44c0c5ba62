#pragma once

#include "simplify/simplifiable.h"
#include "simplify/triangle_batch.h"
#include "simplify/triangle_tree.h"

namespace groundwork::collide {

// A surface that is being changed, and what tells which of its triangles cross.
struct Tangle {
  // One for each thread. Results lie in it.
  struct Scratch {
    std::vector<std::uint32_t> found;
    TriangleBatch near;
  };

  explicit Tangle(Simplifiable& tangled);

  // Puts the triangles near a box in `scratch.near`, but for those at one vertex, and returns their numbers.
  std::span<std::uint32_t> gather(const Box& box, std::uint32_t but_at, Scratch& scratch) const;
  std::span<const std::uint32_t> crossed_by(std::uint32_t t, Scratch& scratch) const;
  // Leaves each triangle that crosses another once in the list, in order.
  void keep_crossing(std::vector<std::uint32_t>& triangles) const;

  Simplifiable& surface;
  Mesh& mesh;
  Fans fans;
  TriangleTree tree;
  float rounding_m;
};

}  // namespace groundwork::collide
