#pragma once

#include <span>

#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

// A bounding volume hierarchy over a mesh's triangles, which can follow small changes.
class TriangleTree {
 public:
  explicit TriangleTree(const Mesh& mesh);

  // For the next triangle of the mesh. Searches slow down if there are many.
  void add(const Box& box);
  // For a triangle that has changed.
  void grow(std::uint32_t triangle, const Box& box);

  // The triangles whose boxes meet this one. The result lies in `room`.
  std::span<std::uint32_t> near(const Box& box, std::vector<std::uint32_t>& room) const;

 private:
  static constexpr std::size_t kChildren = 8;
  // The boxes of its children, in columns.
  struct Node {
    std::array<std::array<float, kChildren>, 3> min, max;

    Node();
    void grow(std::size_t child, const Box& box);
    Box box() const;
  };

  void add_upper_levels();

  std::vector<std::uint32_t> order_, place_;  // triangles by their place among the leaves, and the reverse
  std::vector<std::vector<Node>> levels_;     // from the leaves up
};

}  // namespace groundwork::collide
