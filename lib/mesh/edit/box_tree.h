#pragma once

#include <vector>

#include "groundwork/mesh/corners.h"
#include "groundwork/mesh/vec3d.h"

namespace groundwork {

// Tells boxes that a triangle clearly misses. Its edges count, so that a sliver meets few.
class TriangleReach {
 public:
  explicit TriangleReach(const Corners& corners) : corners_(corners), box_(box_around(corners)) {}

  bool may_touch(const Box& box) const;

 private:
  Corners corners_;
  Box box_;
};

// A bounding volume hierarchy.
class BoxTree {
 public:
  explicit BoxTree(const std::vector<Box>& boxes);

  // Calls `visit` with the index of each box that the triangle may touch, until that returns false.
  template <typename Visit>
  void for_each_near(const TriangleReach& triangle, const Visit& visit) const {
    for (std::uint32_t at = 0; at < nodes_.size();) {
      const Node& node = nodes_[at];
      const bool touches = triangle.may_touch(node.box);
      if (touches && node.end == at + 1 && !visit(node.item)) return;
      at = touches ? at + 1 : node.end;
    }
  }

 private:
  struct Node {
    Box box;
    std::uint32_t item, end;  // a leaf's box; the node that follows all those below this one
  };

  void add_node(const std::vector<Box>& boxes, std::span<std::uint32_t> items);

  std::vector<Node> nodes_;  // in preorder
};

}  // namespace groundwork
