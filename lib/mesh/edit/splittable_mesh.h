#pragma once

#include <unordered_map>

#include "groundwork/mesh/corners.h"
#include "groundwork/mesh/vec3d.h"

namespace groundwork {

// A mesh whose edges can be split in all the triangles that share them, at a cost that follows the number of those.
// A triangle that is split stays, as the parent of its two halves. A piece is one that is neither split nor removed.
class SplittableMesh {
 public:
  using Pieces = std::vector<std::uint32_t>;

  explicit SplittableMesh(Mesh mesh);

  // With the parents, and those that were removed.
  const Mesh& all() const { return mesh_; }
  bool is_piece(std::uint32_t triangle) const { return first_half_[triangle] == kWhole; }
  Vec3d edge_vector(const Triangle& triangle, int side) const {
    return Vec3d(mesh_.vertices[triangle[(side + 1) % 3]]) - Vec3d(mesh_.vertices[triangle[side]]);
  }
  int longest_side(const Triangle& triangle) const;

  // The halves of a triangle inherit its mark.
  bool is_marked(std::uint32_t triangle) const { return marks_[triangle]; }
  void mark(std::uint32_t piece) { marks_[piece] = true; }
  void remove(std::uint32_t piece) { first_half_[piece] = kRemoved; }

  // Appends the pieces of a triangle, and passes over any part that is not `wanted`.
  template <typename Wanted>
  void add_pieces(std::uint32_t triangle, Pieces& pieces, const Wanted& wanted) const {
    for (waiting_.assign(1, triangle); !waiting_.empty();) {
      const std::uint32_t part = waiting_.back(), half = first_half_[part];
      waiting_.pop_back();
      if (half == kRemoved || !wanted(part)) continue;
      if (half == kWhole) pieces.push_back(part);
      if (half != kWhole) waiting_.insert(waiting_.end(), {half + 1, half});
    }
  }
  // The pieces that those triangles now consist of, in order.
  Pieces pieces_of(const Pieces& triangles) const;

  // The first plan for an edge holds.
  void plan_split(std::uint32_t a, std::uint32_t b, Vec3d at);
  void plan_split_at_vertex(std::uint32_t a, std::uint32_t b, std::uint32_t vertex);
  // Returns whether there were any.
  bool split_planned_edges();

  // The pieces, in the order of the triangles that they came from.
  Mesh finish() &&;

 private:
  static constexpr std::uint32_t kWhole = UINT32_MAX, kRemoved = UINT32_MAX - 1, kNone = UINT32_MAX;

  void link(std::uint32_t triangle);
  void add_pieces_at_edge(std::uint32_t a, std::uint32_t b, Pieces& pieces);
  void split(std::uint32_t triangle, const Triangle& splits);

  Mesh mesh_;
  std::size_t first_count_;
  std::vector<std::uint32_t> first_half_;  // by triangle: the second half follows it
  std::vector<bool> marks_;
  // A list of corners for each vertex, linked through `next_corner_`. Those of parents leave it when it is walked.
  std::vector<std::uint32_t> first_corner_, corner_count_, next_corner_;
  std::unordered_map<std::uint64_t, std::uint32_t> planned_;  // from an edge to the vertex that will split it
  mutable Pieces waiting_;
};

}  // namespace groundwork
