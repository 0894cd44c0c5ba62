#pragma once

#include <cstdint>
#include <vector>

#include "groundwork/geometry/grid.h"
#include "simplify/simplifiable.h"

namespace groundwork::collide {

// The space within a few tolerances of a surface. A quadric watches only where vertices lie, so this is what keeps
// collapses from leading an edge far through the air, as in a web from a lamp along the ceiling.
class Envelope {
 public:
  Envelope() = default;  // holds nothing
  // `edge_m` is about the length of the first edges, and no envelope is thinner.
  Envelope(const Simplifiable& surface, float edge_m);

  // Also takes in where triangles lie now, if they have moved by much since they lay at `before`.
  void follow(const Mesh& mesh, std::span<const Vec3> before);

  // Its bounds are rough, and it holds a few points that are far off.
  bool holds(Vec3 point) const;
  // Whether the middle of an edge to `end` leaves it, as the edge's other end moves.
  bool is_left(Vec3 from, Vec3 to, Vec3 end) const { return !holds((to + end) / 2) && holds((from + end) / 2); }

 private:
  // Cells double in size from level to level. They are hashed into bits, since a scene is mostly empty.
  std::size_t bit_of(Coord cell, int level) const;
  void mark(const Mesh& mesh, std::size_t triangle);
  float side_m(int level) const { return cell_m_ * static_cast<float>(1 << level); }

  float cell_m_ = 1;
  int level_count_ = 0;
  std::vector<std::uint8_t> levels_;  // by triangle
  std::vector<std::uint64_t> words_;
};

}  // namespace groundwork::collide
