#pragma once

#include "groundwork/geometry/boxes.h"
#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

// A triangle as it is, or as it would be after a change.
struct PlacedTriangle {
  Triangle vertices;
  std::array<Vec3, 3> corners;
  Vec3 normal = normalized(cross(corners[1] - corners[0], corners[2] - corners[0]));

  Box box() const {
    return {min(corners[0], min(corners[1], corners[2])), max(corners[0], max(corners[1], corners[2]))};
  }
  // Whether its own corners are not all on one side of the other's plane, and clear of it.
  bool reaches(const PlacedTriangle& other, float clearance_m) const {
    int sides = 0;
    for (int i = 0; i < 3; ++i) {
      const std::uint32_t v = vertices[i];
      const int is_own = static_cast<int>(v != other.vertices[0]) & static_cast<int>(v != other.vertices[1]) &
                         static_cast<int>(v != other.vertices[2]);
      const float height_m = dot(corners[i] - other.corners[0], other.normal);
      sides |= is_own * (static_cast<int>(height_m > -clearance_m) + 2 * static_cast<int>(height_m < clearance_m));
    }
    return sides == 3;
  }
};

inline PlacedTriangle placed(const Mesh& mesh, const Triangle& t) {
  return {t, {mesh.vertices[t[0]], mesh.vertices[t[1]], mesh.vertices[t[2]]}};
}

float exact_crossing_length(const PlacedTriangle& a, const PlacedTriangle& b, float rounding_m);

// The length of the line along which two triangles pass through or lie on each other. It is above 0 whenever they do.
// A corner within `rounding_m` of a plane counts as on it, since writing the mesh may put it on either side.
inline float crossing_length(const PlacedTriangle& a, const PlacedTriangle& b, float rounding_m) {
  return a.reaches(b, rounding_m) && b.reaches(a, rounding_m) ? exact_crossing_length(a, b, rounding_m) : 0;
}

// A bounding volume hierarchy over a mesh's triangles, which can follow small changes.
class TriangleTree {
 public:
  explicit TriangleTree(const Mesh& mesh);

  // For a triangle that has changed.
  void grow(std::uint32_t triangle, const Box& box);

  template <typename Visit>
  void for_each_near(const Box& box, const Visit& visit) const {
    visit_below(levels_.size() - 1, 0, box, visit);
  }

 private:
  static constexpr std::size_t kChildren = 4;

  template <typename Visit>
  void visit_below(std::size_t level, std::size_t first, const Box& box, const Visit& visit) const {
    const std::vector<Box>& boxes = levels_[level];
    for (std::size_t i = first; i < std::min(first + kChildren, boxes.size()); ++i) {
      if (!overlap(boxes[i], box)) continue;
      if (level == 0) {
        visit(order_[i]);
      } else {
        visit_below(level - 1, i * kChildren, box, visit);
      }
    }
  }

  std::vector<std::uint32_t> order_, place_;  // triangles by their place among the leaves, and the reverse
  std::vector<std::vector<Box>> levels_;      // from the leaves up
};

}  // namespace groundwork::collide
